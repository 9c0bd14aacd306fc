// SPDX-License-Identifier: LGPL-2.1-or-later
/* rawpmu diff */

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output.h"
#include "render/changes.h"
#include "text.h"

static const char usage[] =
	"Usage: rawpmu diff [OPTION...] BEFORE.json AFTER.json\n"
	"\n"
	"Compare two saved results, and say whether each change exceeds the noise.\n"
	"\n"
	"      --threshold [NAME=]PERCENT\n"
	"                             exit with 1 if NAME, or else any event or metric,\n"
	"                             changed by more; +5 limits only rises, -5 only falls\n" OUTPUT_USAGE;

enum { OPTION_THRESHOLD = OPTION_OWN };

struct threshold {
	const char *name; /* NULL for all that have none of their own */
	double percent;
	char sign; /* '+', '-' or 0 for both */
	bool used;
};

struct diff {
	struct pool *pool;
	struct output_request output;
	struct threshold *thresholds;
	size_t nr_thresholds;
	char **files;
	struct result results[2];
};

static struct threshold parse_threshold(struct pool *pool, const char *text)
{
	char *copy = pool_copy(pool, text), *number = strrchr(copy, '=');
	struct threshold threshold = { .name = number ? copy : NULL };

	if (number)
		*number++ = 0;
	else
		number = copy;
	if (text_ends_with(number, "%"))
		number[strlen(number) - 1] = 0;
	if (!text_to_number(number, &threshold.percent))
		errx(EXIT_REFUSED,
		     "--threshold takes a percentage, such as 5, +2.5 or cycles=+5, not '%s'",
		     text);
	threshold.percent = fabs(threshold.percent);
	if (*number == '+' || *number == '-')
		threshold.sign = *number;
	return threshold;
}

static void parse_arguments(struct diff *diff, int argc, char **argv)
{
	static const struct option options[] = {
		{ "threshold", required_argument, NULL, OPTION_THRESHOLD },
		{ "output", required_argument, NULL, 'o' },
		{ "format", required_argument, NULL, OPTION_FORMAT },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	int option;

	diff->thresholds =
		pool_array(diff->pool, argc, sizeof(*diff->thresholds));
	while ((option = next_option(argc, argv, ":o:h", options, usage)) >= 0)
		if (!output_take_option(&diff->output, option))
			diff->thresholds[diff->nr_thresholds++] =
				parse_threshold(diff->pool, optarg);
	if (argc - optind != 2)
		errx(EXIT_REFUSED,
		     "diff takes two files, saved with -o FILE.json");
	diff->files = argv + optind;
}

static bool has_value(const struct figure *figure)
{
	return figure && status_has_value(figure->status);
}

/* A gate must not pass because what it guards went unmeasured. */
static bool crosses(const struct threshold *threshold,
		    const struct change *change)
{
	if (change->verdict == VERDICT_MISSING)
		return threshold->name || has_value(change->before);
	if (change->verdict == VERDICT_NOISE ||
	    threshold->sign == (change->percent > 0 ? '-' : '+'))
		return false;
	return fabs(change->percent) > threshold->percent;
}

static bool is_for(const struct threshold *threshold,
		   const struct change *change)
{
	return threshold->name &&
	       !strcasecmp(threshold->name, change->quantity.name);
}

static void apply_thresholds(struct diff *diff, struct change *change)
{
	bool has_own = false;
	size_t i;

	for (i = 0; i < diff->nr_thresholds; i++)
		has_own |= is_for(&diff->thresholds[i], change);
	for (i = 0; i < diff->nr_thresholds; i++) {
		struct threshold *threshold = &diff->thresholds[i];
		bool general = !threshold->name &&
			       change->quantity.kind != QUANTITY_ELAPSED;

		if (!(has_own ? is_for(threshold, change) : general))
			continue;
		change->fails |= crosses(threshold, change);
		threshold->used = true;
	}
}

/* Returns how many changes fail. */
static size_t judge(struct diff *diff, const struct comparison *comparison)
{
	size_t i, nr_failures = 0, nr_compared = 0;

	for (i = 0; i < comparison->nr_changes; i++) {
		struct change *change = &comparison->changes[i];

		apply_thresholds(diff, change);
		nr_failures += change->fails;
		nr_compared += change->verdict != VERDICT_MISSING &&
			       change->quantity.kind != QUANTITY_ELAPSED;
	}
	for (i = 0; i < diff->nr_thresholds; i++) {
		const struct threshold *threshold = &diff->thresholds[i];

		if (threshold->name && !threshold->used)
			errx(EXIT_REFUSED,
			     "--threshold names '%s', which neither result has",
			     threshold->name);
		if (!threshold->name && !nr_compared && !nr_failures)
			errx(EXIT_REFUSED,
			     "--threshold has nothing to check: no event has a value in both results");
	}
	return nr_failures;
}

/* On standard error, so that they show beside any format. */
static void warn_of_differences(const struct diff *diff)
{
	static const enum fact facts[] = { FACT_CPU, FACT_CPUID, FACT_MICROCODE,
					   FACT_SMT, FACT_KERNEL };
	const struct result *results = diff->results;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(facts); i++) {
		const char *before = results[0].facts[facts[i]];
		const char *after = results[1].facts[facts[i]];

		if (before && after && strcmp(before, after) != 0)
			warnx("the machines differ: %s was %s and is %s",
			      fact_names[facts[i]],
			      text_printable(diff->pool, before),
			      text_printable(diff->pool, after));
	}
	for (i = 0; i < 2; i++)
		if (!result_is_sound(&results[i]))
			warnx("%s is from a run that failed or was interrupted",
			      diff->files[i]);
}

static void show_titles(const struct diff *diff, const struct page *page)
{
	size_t i;

	for (i = 0; i < 2; i++) {
		const struct result *result = &diff->results[i];
		const struct step *step = result->steps;

		page_text(page,
			  pool_printf(diff->pool, "%s: %s, %zu run%s of %s",
				      i ? "After" : "Before", diff->files[i],
				      step->nr_runs,
				      step->nr_runs > 1 ? "s" : "",
				      result_subject(diff->pool, result)));
	}
}

static void load_results(struct diff *diff, const struct output *output)
{
	size_t i;

	for (i = 0; i < 2; i++) {
		if (output_is_file(output, diff->files[i]))
			errx(EXIT_REFUSED,
			     "-o would replace %s, which is being read",
			     diff->files[i]);
		if (!result_load(&diff->results[i], diff->files[i]))
			exit(EXIT_REFUSED);
	}
	if (!diff->results[0].nr_parameters != !diff->results[1].nr_parameters)
		errx(EXIT_REFUSED, "%s is a sweep, and the other is not",
		     diff->files[!diff->results[0].nr_parameters]);
}

int command_diff(int argc, char **argv)
{
	struct diff diff = { .pool = pool_new() };
	struct comparison comparison;
	struct output output;
	bool fails, done;

	parse_arguments(&diff, argc, argv);
	output_open(&output, &diff.output, STDOUT_FILENO);
	load_results(&diff, &output);
	comparison =
		compare_results(diff.pool, &diff.results[0], &diff.results[1]);
	fails = judge(&diff, &comparison);
	/* A program that crashes early has low counts, and must not pass. */
	fails |= diff.nr_thresholds && result_is_sound(&diff.results[0]) &&
		 !result_is_sound(&diff.results[1]);
	warn_of_differences(&diff);

	output_begin(&output);
	show_titles(&diff, &output.page);
	render_changes(&output.page, &comparison);
	done = output_commit(&output, false);
	output_close(&output);
	result_free(&diff.results[0]);
	result_free(&diff.results[1]);
	pool_free(diff.pool);
	return done ? fails : EXIT_REFUSED;
}
