// SPDX-License-Identifier: LGPL-2.1-or-later
/* What hwloc knows of the CPUs. Linking it would slow every start-up. */

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>

#include <hwloc.h>

#include "topology.h"

#define LIBRARY "libhwloc.so.15"

#define HWLOC(function) \
	((typeof(hwloc_##function) *)look_up("hwloc_" #function))

static void *look_up(const char *name)
{
	static void *library;
	void *function;

	if (!library)
		library = dlopen(LIBRARY, RTLD_LAZY);
	function = library ? dlsym(library, name) : NULL;
	if (!function)
		errx(EXIT_REFUSED,
		     "--pin, --per-core and --per-socket need hwloc 2 to be installed: %s",
		     dlerror());
	return function;
}

/* The widest ancestor with a type from @first to @last, or @otherwise. */
static hwloc_obj_t ancestor(hwloc_obj_t object, hwloc_obj_type_t first,
			    hwloc_obj_type_t last, hwloc_obj_t otherwise)
{
	do {
		if (object->type >= first && object->type <= last)
			otherwise = object;
		object = object->parent;
	} while (object);
	return otherwise;
}

static hwloc_obj_t of_type(hwloc_obj_t object, hwloc_obj_type_t type,
			   hwloc_obj_t otherwise)
{
	return ancestor(object, type, type, otherwise);
}

static unsigned int memory_node(hwloc_obj_t object)
{
	for (; object; object = object->parent)
		if (object->memory_first_child)
			return object->memory_first_child->logical_index;
	return 0;
}

static int kernel_number(hwloc_obj_t object)
{
	return (int)(object->os_index == HWLOC_UNKNOWN_INDEX ?
			     object->logical_index :
			     object->os_index);
}

static hwloc_obj_t core_of(hwloc_obj_t cpu)
{
	return of_type(cpu, HWLOC_OBJ_CORE, cpu);
}

static struct cpu describe(hwloc_obj_t cpu)
{
	hwloc_obj_t socket = of_type(cpu, HWLOC_OBJ_PACKAGE,
				     of_type(cpu, HWLOC_OBJ_MACHINE, cpu));
	hwloc_obj_t die = of_type(cpu, HWLOC_OBJ_DIE, socket);
	hwloc_obj_t cache =
		ancestor(cpu, HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L5CACHE, socket);

	return (struct cpu){
		.place = { .socket = kernel_number(socket),
			   .die = die == socket ? 0 : kernel_number(die),
			   .core = kernel_number(core_of(cpu)),
			   .cpu = kernel_number(cpu),
			   .tid = -1 },
		.domain = { 0, socket->logical_index, die->logical_index,
			    cache->logical_index, memory_node(cpu) },
	};
}

static void list_cpus(struct topology *topology, hwloc_topology_t tree,
		      hwloc_const_cpuset_t allowed)
{
	int depth = HWLOC(get_type_depth)(tree, HWLOC_OBJ_PU);
	hwloc_obj_t cpu = HWLOC(get_obj_by_depth)(tree, depth, 0);
	unsigned int sibling = 0;

	topology->cpus = allocated(calloc(
		HWLOC(get_nbobjs_by_depth)(tree, depth), sizeof(struct cpu)));
	for (; cpu; cpu = cpu->next_cousin) {
		struct cpu *new = &topology->cpus[topology->nr_cpus++];

		if (cpu->prev_cousin &&
		    core_of(cpu->prev_cousin) != core_of(cpu))
			sibling = 0;
		*new = describe(cpu);
		new->allowed = HWLOC(bitmap_isset)(allowed, cpu->os_index);
		new->sibling = sibling;
		sibling += new->allowed;
	}
}

const struct topology *topology_get(void)
{
	static struct topology topology;
	hwloc_topology_t tree;
	hwloc_cpuset_t allowed;

	if (topology.cpus)
		return &topology;
	allowed = allocated(HWLOC(bitmap_alloc)());
	if (HWLOC(topology_init)(&tree) ||
	    HWLOC(topology_set_flags)(tree,
				      HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED) ||
	    HWLOC(topology_load)(tree) ||
	    HWLOC(get_cpubind)(tree, allowed, HWLOC_CPUBIND_THREAD))
		err(EXIT_REFUSED, "hwloc cannot read the topology");
	list_cpus(&topology, tree, allowed);
	HWLOC(bitmap_free)(allowed);
	HWLOC(topology_destroy)(tree);
	return &topology;
}

const struct cpu *topology_find(const struct topology *topology, int number)
{
	size_t i;

	for (i = 0; i < topology->nr_cpus; i++)
		if (topology->cpus[i].place.cpu == number)
			return &topology->cpus[i];
	return NULL;
}
