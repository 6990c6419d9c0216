#include "window/video.h"

#include "session/rigs.h"
#include "window/file_names.h"
#include "window/preview.h"
#include "window/tour.h"

#include <roam/math.h>

#define FRAMES_A_SECOND 30.0
#define LONGEST_VIDEO 86400.0 /* s */

void video_release(video *job) {
    encoder_abandon(job->encoder);
    free(job->pixels);
    job->encoder = NULL;
    job->pixels = NULL;
}

static bool begin(struct viewer *viewer, failure *why) {
    video *const job = &viewer->video;
    const double rate = rigs_option(viewer->cam, session_path_rig(viewer->session), "playback_rate");
    const double seconds = viewer->preview.timeline.duration / fabs(rate);
    if (keyframes_count(&viewer->keyframes) < 2) return fail_with(why, "a video needs two keyframes: k adds one");
    if (!(seconds <= LONGEST_VIDEO)) return fail_with(why, "at a playback_rate of %g it lasts more than a day", rate);
    const picture_size window = screen_pixels(&viewer->screen);
    const picture_size size = {window.width + window.width % 2, window.height + window.height % 2};
    const double frames = ceil(seconds * FRAMES_A_SECOND) + 1;
    *job = (video){.plan = {size, FRAMES_A_SECOND, (int64_t)frames, frames / FRAMES_A_SECOND, 0},
                   .rate = rate,
                   .pixels = malloc(4 * (size_t)size.width * (size_t)size.height),
                   .plays_clips = session_plays_clips(viewer->session)};
    if (!job->pixels) return fail_with(why, "there is not enough memory for a frame");
    name_new_file(job->name, "", viewer->model, "video", "mp4");
    job->encoder = encoder_start(job->name, FILE_MP4, &job->plan, why);
    return job->encoder != NULL;
}

void video_start(struct viewer *viewer) {
    failure why;
    tour_stop(viewer);
    if (!begin(viewer, &why)) {
        video_release(&viewer->video);
        viewer_show_error(viewer, "No video was made", why.text);
        return;
    }
    roam_blur(viewer->cam, viewer_now());
    session_play_clips(viewer->session, false); /* they go by the video's time instead */
    if (viewer->panel == PANEL_OPEN) viewer->panel = PANEL_NONE;
    viewer->uses_panels = true;
    viewer_allow_capture(viewer, false);
}

static void end(struct viewer *viewer) {
    video_release(&viewer->video);
    session_play_clips(viewer->session, viewer->video.plays_clips);
    preview_stop(viewer);
    viewer->is_scene_stale = true;
}

void video_cancel(struct viewer *viewer) {
    end(viewer);
    viewer_show_message(viewer, "the export is cancelled");
}

static bool draw_frame(struct viewer *viewer, failure *why) {
    video *const job = &viewer->video;
    const double time = (double)job->drawn++ / job->plan.fps, duration = viewer->preview.timeline.duration;
    preview_hold_at(viewer, roam_clamp((job->rate < 0 ? duration : 0) + job->rate * time, 0, duration));
    if (job->plays_clips) session_seek_clips(viewer->session, time, viewer_now());
    viewer->shot = session_update(viewer->session, viewer_now());
    target *const out = &viewer->screen.scene;
    if (!target_begin(out, job->plan.size.width, job->plan.size.height, viewer->samples, why) ||
        !session_renderer_draw(viewer->screen.renderer, viewer->session, out, 1, NULL, why))
        return false;
    target_read(out, job->pixels);
    return encoder_add(job->encoder, job->pixels, why);
}

void video_add_frame(struct viewer *viewer) {
    video *const job = &viewer->video;
    failure why;
    bool is_good = draw_frame(viewer, &why);
    viewer->is_scene_stale = viewer->is_scene_rough = false;
    viewer->is_overlay_stale = true;
    if (is_good && job->drawn < job->plan.frames) return;
    if (is_good) {
        is_good = encoder_finish(job->encoder, &why);
        job->encoder = NULL;
    }
    end(viewer);
    if (is_good)
        viewer_show_message(viewer, "saved %s", job->name);
    else
        viewer_show_error(viewer, "No video was made", why.text);
}
