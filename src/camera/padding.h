/* A struct that is made by value brings bytes of the stack along in its padding. These zero that, so that the same
 * calls give the same snapshot. GCC has a built-in that would find it all, but in GCC 12 it clears fields too. */
#ifndef ROAM_CAMERA_PADDING_H
#define ROAM_CAMERA_PADDING_H

#include "director/director.h"

void rm_clear_director_padding(rm_director *director);
void rm_clear_cutscene_padding(rm_cutscene *cutscene);
void rm_clear_rig_padding(rm_rig *rig);
void rm_clear_slot_padding(rm_slot *slot);

#endif
