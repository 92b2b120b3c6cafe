/* The words for those of dxlift.h's enums that more than one part of the program reads or prints.
 */
#ifndef DXLIFT_PROGRAM_TERMS_H
#define DXLIFT_PROGRAM_TERMS_H

#include "document.h"

extern const struct name_table stage_names;
extern const struct name_table class_names;
extern const struct name_table dimension_names;
extern const struct name_table component_names;
extern const struct name_table primitive_names;
extern const struct name_table system_value_names;

#endif
