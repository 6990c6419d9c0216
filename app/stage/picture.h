/* Drawing a stage. Everything here needs a current OpenGL context, as draw/renderer.h does. */
#ifndef APP_STAGE_PICTURE_H
#define APP_STAGE_PICTURE_H

#include "draw/lines.h"
#include "draw/target.h"
#include "stage/stage.h"

/* What OpenGL holds of one stage. It notices when the stage loads another model. */
typedef struct picture picture;

/* NULL if there is no memory. */
picture *picture_create(failure *why);
void picture_destroy(picture *painter);

/* Fills a target that has begun with the latest shot. `pixel_scale` is the pixels in a point; `lines` may be NULL.
 * It fails if the model does not fit in memory. */
bool picture_draw(picture *painter, const stage *show, target *out, double pixel_scale, const line_list *lines,
                  failure *why);

#endif
