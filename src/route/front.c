#include "route/front.h"

enum { MOST_STANDBYS = 1 << 18 /* further leads go straight into the heap */ };

static const rm_reached unreached = {.cost = -1, .parent = -1, .rank = INT32_MAX, .standby = -1};

void rm_clear_front(rm_front *front, roam_vec3 aim) {
    front->leads.count = front->visit_count = front->standby_count = front->work = 0;
    front->aim = aim;
    front->widest = 1;
}

void rm_release_front(const roam_allocator *allocator, rm_front *front) {
    rm_release(allocator, front->leads.all);
    rm_release(allocator, front->visits);
    rm_release(allocator, front->standbys);
}

rm_progress rm_grow_front_ahead(rm_scout *scout, rm_front *front, rm_growth *growth) {
    rm_leads *leads = &front->leads;
    const rm_progress progress = RM_GROW_AHEAD(scout, growth, leads->all, leads->count, leads->capacity, RM_MOST_LEADS);
    if (progress != RM_DONE) return progress;
    return RM_GROW_AHEAD(scout, growth, front->standbys, front->standby_count, front->standby_capacity, MOST_STANDBYS);
}

static bool make_visit(const roam_allocator *allocator, rm_front *front, int32_t node) {
    if (!RM_RESERVE(allocator, front->visits, front->visit_capacity, node + 1)) return false;
    while (front->visit_count <= node) front->visits[front->visit_count++] = unreached;
    return true;
}

bool rm_mark_reached(const roam_allocator *allocator, rm_front *front, int32_t node, int32_t parent, double cost) {
    if (!make_visit(allocator, front, node)) return false;
    front->visits[node].cost = (float)cost;
    front->visits[node].parent = parent;
    return true;
}

bool rm_offer_link(const roam_allocator *allocator, rm_front *front, rm_lead lead, int32_t to) {
    if (!make_visit(allocator, front, to)) return false;
    rm_reached *visit = &front->visits[to];
    const bool is_best = lead.rank != visit->rank ? lead.rank < visit->rank : lead.key < visit->key;
    if (is_best) {
        visit->rank = lead.rank;
        visit->key = lead.key;
    }
    if (is_best || front->standby_count == MOST_STANDBYS) return rm_offer_lead(allocator, &front->leads, lead);
    if (!RM_RESERVE(allocator, front->standbys, front->standby_capacity, front->standby_count + 1)) return false;
    front->standbys[front->standby_count] = (rm_standby){lead, visit->standby};
    visit->standby = front->standby_count++;
    return true;
}

bool rm_call_up_standbys(const roam_allocator *allocator, rm_front *front, int32_t to) {
    for (int32_t i = front->visits[to].standby; i >= 0; i = front->standbys[i].next)
        if (!rm_offer_lead(allocator, &front->leads, front->standbys[i].lead)) return false;
    rm_forget_links_to(front, to);
    return true;
}

void rm_forget_links_to(rm_front *front, int32_t to) {
    if (!rm_has_reached(front, to)) front->visits[to] = unreached;
}
