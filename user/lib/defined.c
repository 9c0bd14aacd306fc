// SPDX-License-Identifier: LGPL-2.1-or-later
/* Events defined at run time, which last as long as the process. */

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "defined.h"
#include "events.h"
#include "util.h"

struct walk {
	void (*visit)(const struct defined_event *event, void *context);
	void *context;
};

static void *root;

static int compare(const void *left, const void *right)
{
	const struct defined_event *a = left, *b = right;

	return strcmp(a->name, b->name) ?: strcmp(a->pmu, b->pmu);
}

static const struct defined_event *find(const char *pmu, const char *name)
{
	struct defined_event key = { (char *)name, (char *)pmu };
	struct defined_event **found = tfind(&key, &root, compare);

	return found ? *found : NULL;
}

const struct defined_event *defined_find(const struct pmu *pmu,
					 const char *name)
{
	return root ? find(pmu->name, name) ?: find("", name) : NULL;
}

static void visit_node(const void *node, VISIT when, void *context)
{
	const struct walk *walk = context;

	if (when == postorder || when == leaf)
		walk->visit(*(const struct defined_event *const *)node,
			    walk->context);
}

void defined_walk(void (*visit)(const struct defined_event *, void *context),
		  void *context)
{
	twalk_r(root, visit_node, &(struct walk){ visit, context });
}

static struct defined_event *new_event(const char *name, const char *pmu,
				       const char *terms,
				       const char *description)
{
	struct defined_event *event =
		malloc(sizeof(*event) + strlen(name) + strlen(pmu) +
		       strlen(terms) + strlen(description) + 4);

	if (!event)
		return NULL;
	event->name = (char *)(event + 1);
	event->pmu = copy_lower(event->name, name) + 1;
	event->terms = copy_lower(event->pmu, pmu) + 1;
	event->description = copy_lower(event->terms, terms) + 1;
	stpcpy(event->description, description);
	return event;
}

int rawpmu_define_event(const char *name, const char *pmu, const char *terms,
			const char *description)
{
	struct defined_event *event, **slot;

	if (!*name || strlen(name) > EVENT_NAME_MAX ||
	    strpbrk(name, ",:/{}=' \t\r\n"))
		return fail(EINVAL, "'%.*s' cannot be the name of an event",
			    EVENT_NAME_MAX, name);
	if (strlen(terms) >= sizeof(((struct event *)0)->terms))
		return fail(E2BIG, "'%s' has too many terms", name);
	event = new_event(name, pmu ?: "", terms, description ?: "");
	slot = event ? tsearch(event, &root, compare) : NULL;
	if (!slot) {
		free(event);
		return out_of_memory();
	}
	if (*slot != event) {
		free(*slot);
		*slot = event;
	}
	return 0;
}
