// SPDX-License-Identifier: LGPL-2.1-or-later
/* Figures as text. */

#include <math.h>
#include <string.h>

#include "cell.h"

#define SUSPECT (RAWPMU_PARTIAL | FORMULA_OUT_OF_RANGE | FORMULA_UNRELIABLE)

const char *cell_placeholder(unsigned int status)
{
	if (status & RAWPMU_NOT_SUPPORTED)
		return "<not supported>";
	if (status & (RAWPMU_NOT_COUNTED | RAWPMU_DISTURBED))
		return "<not counted>";
	return status & FORMULA_UNDEFINED ? "n/a" : NULL;
}

bool in_milliseconds(const struct quantity *quantity)
{
	return quantity->event && event_is(quantity->event, "task-clock");
}

const char *cell_grouped(struct pool *pool, long double number, int decimals)
{
	const char *plain = pool_printf(pool, "%.*Lf", decimals, number);
	char *text = pool_array(pool, strlen(plain) + 1, 2), *end = text;
	size_t nr_digits;

	if (*plain == '-')
		*end++ = *plain++;
	for (nr_digits = strcspn(plain, "."); nr_digits--;) {
		*end++ = *plain++;
		if (nr_digits && nr_digits % 3 == 0)
			*end++ = ',';
	}
	stpcpy(end, plain);
	return text;
}

/* How many decimals show @digits significant ones, but no fewer than @least. */
static int decimals_for(long double number, int digits, int least)
{
	int decimals = digits - 1;

	if ((double)number != 0 && isfinite((double)number))
		decimals -= (int)floor(log10(fabs((double)number)));
	return decimals > least ? decimals : least;
}

const char *cell_plain(struct pool *pool, long double number)
{
	char *text, *end;

	if (!isfinite(number))
		return "";
	text = pool_printf(pool, "%.*Lf", decimals_for(number, 12, 2), number);
	for (end = text + strlen(text); end[-1] == '0'; end--)
		;
	end[end[-1] == '.' ? -1 : 0] = 0;
	return text;
}

const char *cell_value(const struct page *page, const struct quantity *quantity,
		       const struct figure *figure)
{
	const char *placeholder = cell_placeholder(figure->status);
	long double value = figure->value;

	if (page_is_csv(page))
		return placeholder ? "" : cell_plain(page->pool, value);
	if (placeholder)
		return placeholder;
	if (in_milliseconds(quantity))
		return cell_grouped(page->pool, value / 1e6, 2);
	if (quantity->kind == QUANTITY_METRIC)
		return cell_grouped(page->pool, value,
				    decimals_for(value, 4, 1));
	return cell_grouped(page->pool, value, quantity->event ? 0 : 6);
}

const char *cell_unit(const struct page *page, const struct quantity *quantity)
{
	return in_milliseconds(quantity) && !page_is_csv(page) ? "msec" :
								 quantity->unit;
}

const char *cell_heading(const struct page *page,
			 const struct quantity *quantity)
{
	const char *unit = cell_unit(page, quantity);
	const char *suffix = pool_printf(page->pool, " [%s]", unit);

	if (!*unit || strstr(quantity->name, suffix + 1))
		return quantity->name;
	return pool_join(page->pool, quantity->name, "", suffix);
}

static const char *plus_or_minus(struct pool *pool, const struct figure *figure,
				 double error)
{
	if (figure->value == 0)
		return pool_printf(pool, error > 0 ? "+- %.3g" : "+- %.2f%%",
				   error);
	return pool_printf(pool, "+- %.2f%%",
			   100 * error / fabs((double)figure->value));
}

const char *cell_spread(struct pool *pool, const struct figure *figure)
{
	if (figure->nr_runs < 2 || !status_has_value(figure->status))
		return "";
	return plus_or_minus(pool, figure, figure_noise(figure));
}

const char *cell_caveat(struct pool *pool, const struct figure *figure)
{
	unsigned int status = figure->status;
	const char *caveat = "";

	if (!status_has_value(status))
		return status & RAWPMU_DISTURBED ? "disturbed" : "";
	if (status & (RAWPMU_SCALED | RAWPMU_PARTIAL))
		caveat = pool_printf(
			pool, "%s: %.2f%%",
			cell_status(pool,
				    status & (RAWPMU_SCALED | RAWPMU_PARTIAL)),
			figure_percentage(figure));
	if (status & RAWPMU_SCALED)
		caveat = pool_printf(pool, "%s of the time, error %s", caveat,
				     isnan(figure->error) ?
					     "unknown" :
					     plus_or_minus(pool, figure,
							   figure->error));
	if (status & FORMULA_OUT_OF_RANGE)
		caveat = pool_join(pool, caveat, "; ", "out of range");
	if (status & FORMULA_UNRELIABLE)
		caveat = pool_join(pool, caveat, "; ", "unreliable");
	return caveat;
}

const char *cell_status(struct pool *pool, unsigned int status)
{
	const struct word *word;
	const char *names = "";

	for (word = status_words; word->name; word++)
		if (status & word->value)
			names = pool_join(pool, names, " ", word->name);
	return names;
}

const char *cell_marked(const struct page *page, const char *text,
			unsigned int status)
{
	if (page_is_csv(page) || !status_has_value(status))
		return text;
	return pool_printf(page->pool, "%s%s%s", status & SUSPECT ? "!" : "",
			   status & RAWPMU_SCALED ? "~" : "", text);
}

void explain_flags(const struct page *page, const struct result *result,
		   unsigned int status)
{
	static const struct word notes[] = {
		{ "Scaled: an estimate from that share of the time, as the events took turns on the\n"
		  "counters. The error is one standard error. For exact counts, use --passes.",
		  RAWPMU_SCALED },
		{ "Disturbed: something else wrote the counter's registers during the run.",
		  RAWPMU_DISTURBED },
		{ "Partial: only this share of the run is fully counted. A CPU was offline or lacks\n"
		  "the event, a program was setuid, or another session used --force.",
		  RAWPMU_PARTIAL },
		{ "Out of range: no such value is possible, so the formula does not suit this CPU\n"
		  "or these counts.",
		  FORMULA_OUT_OF_RANGE },
		{ "Unreliable: the errors of the estimates in it could account for the value.",
		  FORMULA_UNRELIABLE },
	};
	size_t i;

	for (i = 0; i < ARRAY_SIZE(notes); i++)
		if (status & notes[i].value)
			page_note(page, notes[i].name);
	if (result->incomplete)
		page_note(
			page,
			"Incomplete: the measurement ended before all of its runs were done.");
}
