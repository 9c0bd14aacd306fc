/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_CHANGES_H
#define RAWPMU_CHANGES_H

#include "page.h"
#include "result/compare.h"

void render_changes(const struct page *page,
		    const struct comparison *comparison);

#endif
