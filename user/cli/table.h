/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_TABLE_H
#define RAWPMU_TABLE_H

#include <stdio.h>

struct libscols_table;

/* @columns has an 'l' or an 'r' for each column: its alignment. */
struct libscols_table *table_new(const char *columns);

/* One cell for each column. */
void table_add(struct libscols_table *table, const char *const cells[]);

/* Print the table and free it. */
void table_finish(struct libscols_table *table, FILE *stream);

#endif
