// SPDX-License-Identifier: LGPL-2.1-or-later
/* Choosing a renderer. */

#include "render.h"

void render(const struct page *page, const struct result *result)
{
	enum format format = page->format;

	if (format == FORMAT_JSON)
		result_save(result, page->stream);
	else if (format == FORMAT_PERF_CSV || format == FORMAT_PERF_JSON)
		render_perf(page, result, result->steps);
	else if (result->nr_parameters && format != FORMAT_LONG)
		render_scaling(page, result);
	else if (page_is_csv(page))
		render_long(page, result);
	else
		render_counts(page, result, result->steps);
}

void render_origin(const struct page *page, const struct result *result)
{
	static const struct word parts[] = {
		{ "", FACT_DATE },    { "by ", FACT_USER },
		{ "on ", FACT_HOST }, { "", FACT_CPU },
		{ "", FACT_CPUID },   { "microcode ", FACT_MICROCODE },
		{ "SMT ", FACT_SMT }, { "Linux ", FACT_KERNEL },
	};
	const char *line = "";
	size_t i;

	for (i = 0; i < ARRAY_SIZE(parts); i++)
		if (result->facts[parts[i].value])
			line = pool_join(
				page->pool, line, ", ",
				pool_printf(page->pool, "%s%s", parts[i].name,
					    result->facts[parts[i].value]));
	if (*line)
		page_text(page, pool_printf(page->pool, "Measured %s.", line));
}
