// SPDX-License-Identifier: LGPL-2.1-or-later
/* Arithmetic on figures. */

#include <math.h>

#include "figure.h"

double figure_noise(const struct figure *figure)
{
	if (figure->nr_runs > 1)
		return figure->deviation / sqrt((double)figure->nr_runs);
	return figure->error;
}

double figure_percentage(const struct figure *figure)
{
	if (figure->status & (RAWPMU_PARTIAL | RAWPMU_SCALED) &&
	    figure->share > 0.9999)
		return 99.99;
	return figure->status & RAWPMU_NOT_SUPPORTED ? 100 :
						       100 * figure->share;
}

struct figure figure_ratio(const struct figure *figure,
			   const struct figure *base)
{
	struct figure ratio = {
		.status = figure->status | base->status,
		.share = fmin(figure->share, base->share),
		.deviation = NAN,
		.nr_runs = 1,
	};

	if (status_has_value(ratio.status) && base->value == 0)
		ratio.status |= FORMULA_UNDEFINED;
	if (!status_has_value(ratio.status))
		return ratio;
	ratio.value = figure->value / base->value;
	if (figure != base)
		ratio.error = hypot(figure_noise(figure),
				    (double)ratio.value * figure_noise(base)) /
			      fabs((double)base->value);
	return ratio;
}
