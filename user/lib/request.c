// SPDX-License-Identifier: LGPL-2.1-or-later
/* Checking what a caller asks for, and laying it out. */

#include <stdlib.h>

#include <uapi/rawpmu_netlink.h>

#include "request.h"
#include "util.h"

#define KNOWN_FLAGS \
	(RAWPMU_INHERIT | RAWPMU_ON_EXEC | RAWPMU_FORCE | RAWPMU_EXACT)

/* Fields that a newer caller knows and we do not must be zero. */
static int copy_options(struct rawpmu_options *copy,
			const struct rawpmu_options *options)
{
	size_t i;

	*copy = (struct rawpmu_options){};
	if (!options)
		return 0;
	if (options->size < sizeof(*copy))
		return fail(EINVAL, "set options.size to its sizeof");
	for (i = sizeof(*copy); i < options->size; i++)
		if (((const char *)options)[i])
			return fail(E2BIG,
				    "the options need a newer librawpmu");
	*copy = *options;
	if (copy->scope > RAWPMU_CPUS || copy->flags & ~KNOWN_FLAGS)
		return fail(EINVAL, "unknown scope or flag in the options");
	if (copy->nr_ids > RAWPMU_IDS_MAX || (copy->nr_ids && !copy->ids))
		return fail(EINVAL, "options.ids takes up to %d numbers",
			    RAWPMU_IDS_MAX);
	return 0;
}

int request_parse(struct request *request, const char *list,
		  const struct rawpmu_options *options)
{
	int result;

	*request = (struct request){};
	result = copy_options(&request->options, options) ?:
			 events_parse(list ?: "", &request->events);
	if (result < 0)
		return result;
	request->nr_events = result;
	return 0;
}

static void forget_layout(struct request *request)
{
	layout_free(&request->layout);
	pmu_list_free(&request->pmus);
	request->layout = (struct layout){};
}

int request_lay_out(struct request *request, struct transport *transport)
{
	forget_layout(request);
	return transport_get_pmus(transport, &request->options, &request->pmus) ?:
		       layout_build(&request->layout, request->events,
				    request->nr_events, &request->pmus,
				    &request->options);
}

void request_free(struct request *request)
{
	forget_layout(request);
	free(request->events);
}
