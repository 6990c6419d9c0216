#include "route/search.h"

#include "base/arithmetic.h"

#define GREED 1.5            /* the weight of the distance that is left */
#define STOOPING_COST 1.5    /* what a crouch adds to a length, for the share of the height that it takes */
#define MOST_FAVOUR 10.0     /* the work of one front, to that of the other */
#define PATIENCE_A_METRE 100 /* more coarse nodes, for the distance between the ends */

enum {
    LIST_LINKS = -1,     /* a lead's link: it is to list its node's links into its grain */
    FINE_PATIENCE = 600, /* fine nodes */
    AIMLESS_PATIENCE = 500,
    NEAREST_SHARE = 6, /* of the patience: one in so many, to get near a goal that is shut in */
    LAST_RANK = 4,
    NEVER,
    LINKS_A_QUERY = 12, /* that take as long to list */
    LEADS_A_QUERY = 4   /* and to pass over */
};

/* One search at work. */
typedef struct searcher {
    rm_scout *scout;
    rm_graph *graph;
    rm_search *search;
} searcher;

void rm_release_search(const rm_scout *scout, rm_search *search) {
    void *blocks[] = {search->outside.all, search->chain, search->growth.larger};
    rm_release_front(scout->allocator, &search->out);
    rm_release_front(scout->allocator, &search->back);
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) rm_release(scout->allocator, blocks[i]);
    *search = (rm_search){0};
}

static double metres_to(const searcher *s, int32_t node, roam_vec3 point) {
    return roam_distance(s->graph->nodes[node].at.position, point) / s->scout->unit;
}

static double cost_through(const searcher *s, const rm_front *front, int32_t from, int32_t to) {
    const rm_waypoint *there = &s->graph->nodes[to].at;
    const double stoop = there->stature > 0 ? 1 - there->stature / s->scout->walker.height : 0;
    return front->visits[from].cost + metres_to(s, from, there->position) * (1 + STOOPING_COST * stoop);
}

static float key_at(const searcher *s, const rm_front *front, int32_t node, double cost) {
    return (float)(cost + GREED * metres_to(s, node, front->aim));
}

/* The coarse grain comes first, and then the finer ones where they are most likely to find a gap. */
static int16_t rank_of(const rm_node *node, int32_t grain) {
    static const int16_t ranks[RM_GRAINS][3] = {{0, 0, 0}, {NEVER, 3, 1}, {NEVER, LAST_RANK, 2}};
    const bool is_entry = node->grain < grain && node->site == RM_IN_THE_OPEN;
    return ranks[grain][is_entry ? RM_BY_A_WALL : node->site];
}

/* ---- Advancing a front ---- */

static bool reach_node(const searcher *s, rm_front *front, int32_t node, int32_t parent, double cost) {
    rm_search *search = s->search;
    if (!rm_mark_reached(s->scout->allocator, front, node, parent, cost)) return false;
    front->widest = rm_greater(front->widest, s->graph->nodes[node].clearance / s->scout->unit);

    const bool is_out = front == &search->out;
    const rm_front *other = is_out ? &search->back : &search->out;
    if (rm_has_reached(other, node) && cost + other->visits[node].cost < search->best) {
        search->best = cost + other->visits[node].cost;
        search->meeting = node;
    }
    if (is_out && metres_to(s, node, front->aim) < search->gap) {
        search->gap = metres_to(s, node, front->aim);
        search->nearest = node;
        search->work_at_nearest = front->work;
    }
    return rm_offer_lead(s->scout->allocator, &front->leads,
                         (rm_lead){0, 0, key_at(s, front, node, cost), node, LIST_LINKS});
}

/* There is nothing but open space round it, so a finer grain would find nothing new. */
static bool is_inland(const rm_graph *graph, const rm_node *node, rm_link_run run) {
    for (int32_t link = run.first; link < run.first + run.count; link++)
        if (graph->nodes[graph->links[link].to].site != RM_IN_THE_OPEN) return false;
    return node->site == RM_IN_THE_OPEN && run.count >= 8;
}

static bool list_leads(const searcher *s, rm_front *front, rm_lead lead) {
    if (!rm_list_links(s->scout, s->graph, lead.node, lead.grain)) return false;
    const rm_node *node = &s->graph->nodes[lead.node];
    const rm_link_run run = node->links[lead.grain];
    front->work += lead.grain == 0 && node->grain == 0;
    s->search->fine_work += lead.grain > 0;
    rm_charge(s->scout, 1 + run.count / LINKS_A_QUERY);
    for (int32_t link = run.first; link < run.first + run.count; link++) {
        const int32_t to = s->graph->links[link].to;
        if (rm_has_reached(front, to)) continue;
        const int16_t rank = rank_of(&s->graph->nodes[to], lead.grain);
        if (rank == NEVER) continue;
        const float key = key_at(s, front, to, cost_through(s, front, lead.node, to));
        if (!rm_offer_link(s->scout->allocator, front, (rm_lead){rank, lead.grain, key, lead.node, link}, to))
            return false;
    }
    if (lead.grain + 1 == RM_GRAINS) return true;
    if (!rm_is_loose(node) && (lead.grain > node->grain || is_inland(s->graph, node, run))) return true;
    lead.rank = rank_of(node, ++lead.grain);
    return lead.rank == NEVER || rm_offer_lead(s->scout->allocator, &front->leads, lead);
}

static bool follow_lead(const searcher *s, rm_front *front) {
    const roam_allocator *allocator = s->scout->allocator;
    const rm_lead lead = rm_take_lead(&front->leads);
    if (lead.link == LIST_LINKS) return list_leads(s, front, lead);
    const bool is_back = front == &s->search->back;
    const int32_t to = s->graph->links[lead.link].to;
    if (rm_has_reached(front, to)) return true;
    if (rm_is_link_open(s->scout, s->graph, lead.node, lead.link, is_back))
        return reach_node(s, front, to, lead.node, cost_through(s, front, lead.node, to));
    if (!rm_call_up_standbys(allocator, front, to)) return false;
    if (!is_back || lead.grain > 0) return true;
    return rm_offer_lead(allocator, &s->search->outside,
                         (rm_lead){0, 0, (float)metres_to(s, to, s->search->out.aim), to, 0});
}

/* ---- Choosing what to do ---- */

static int32_t coarse_work(const rm_search *search) {
    return search->out.work + search->back.work;
}

static int32_t fine_patience(const rm_search *search) {
    return FINE_PATIENCE + coarse_work(search) / search->fine_share;
}

static bool is_spent(const rm_search *search, const rm_front *front) {
    if (front->leads.count == 0) return true;
    const int32_t rank = front->leads.all[0].rank;
    return rank > search->last_rank || (rank > 0 && search->fine_work > fine_patience(search));
}

static bool could_better(const rm_search *search, const rm_front *front) {
    return front->leads.count > 0 && front->leads.all[0].grain == 0 && front->leads.all[0].key < search->best;
}

/* One that is shut in works alone, as nothing that the other does can help. Otherwise the one in the narrower space
 * does more, as it may run out, while one under the sky never does. */
static rm_front *front_to_advance(rm_search *search) {
    rm_front *out = &search->out, *back = &search->back;
    if (back->leads.count == 0) return out;
    if (out->leads.all[0].rank > 0) return out;
    if (back->leads.all[0].rank > 0) return back;
    const double wider = out->widest / back->widest;
    return out->work * roam_clamp(wider * wider, 1 / MOST_FAVOUR, MOST_FAVOUR) <= back->work ? out : back;
}

static void drop_leads(const searcher *s, rm_front *front) {
    for (const rm_lead *lead = front->leads.all; front->leads.count > 0; front->leads.count--, lead++)
        if (lead->link != LIST_LINKS) rm_forget_links_to(front, s->graph->links[lead->link].to);
}

/* Leaves the front from the goal with no leads if nothing outside is nearer than the other front has come. */
static bool root_outside(const searcher *s) {
    rm_search *search = s->search;
    if (!search->is_goal_shut_in) {
        search->is_goal_shut_in = true;
        search->fine_work = fine_patience(search) - FINE_PATIENCE / 3;
        const int32_t shorter = coarse_work(search) + search->patience / NEAREST_SHARE;
        if (shorter < search->patience) search->patience = shorter;
        search->last_rank = LAST_RANK - 1;
    }
    drop_leads(s, &search->back);
    if (search->outside.count == 0) return true;
    const rm_lead next = rm_take_lead(&search->outside);
    rm_charge(s->scout, 1);
    return rm_has_reached(&search->back, next.node) || reach_node(s, &search->back, next.node, RM_NO_NODE, next.key);
}

static bool is_search_over(const rm_search *search) {
    const rm_front *out = &search->out, *back = &search->back;
    if (coarse_work(search) >= search->patience || is_spent(search, out)) return true;
    if (search->meeting != RM_NO_NODE)
        return search->is_goal_shut_in || !could_better(search, out) || !could_better(search, back);
    if (!search->is_goal_shut_in || back->leads.count > 0) return false;
    if (search->outside.count > 0) return search->outside.all[0].key >= search->gap;

    /* Nothing is known round the goal, so it goes on only while it keeps getting nearer. */
    return out->leads.all[0].grain > 0 || out->work > AIMLESS_PATIENCE + 2 * search->work_at_nearest;
}

/* ---- The result ---- */

static int32_t depth_of(const rm_front *front, int32_t node) {
    int32_t depth = 0;
    for (; front->visits[node].parent != RM_NO_NODE; node = front->visits[node].parent) depth++;
    return depth;
}

static int32_t root_of(const rm_front *front, int32_t node) {
    while (front->visits[node].parent != RM_NO_NODE) node = front->visits[node].parent;
    return node;
}

static bool gather_chain(const searcher *s) {
    rm_search *search = s->search;
    const bool is_joined = search->meeting != RM_NO_NODE &&
                           metres_to(s, root_of(&search->back, search->meeting), search->out.aim) <= search->gap;
    const int32_t joint = is_joined ? search->meeting : search->nearest, before = depth_of(&search->out, joint);
    const int32_t count = before + 1 + (is_joined ? depth_of(&search->back, joint) : 0);
    if (!RM_RESERVE(s->scout->allocator, search->chain, search->chain_capacity, count)) return false;
    int32_t *chain = search->chain;
    chain[before] = joint;
    for (int32_t i = before; i > 0; i--) chain[i - 1] = search->out.visits[chain[i]].parent;
    for (int32_t i = before + 1; i < count; i++) chain[i] = search->back.visits[chain[i - 1]].parent;
    search->chain_count = count;
    return true;
}

/* ---- The whole ---- */

bool rm_begin_search(rm_scout *scout, rm_graph *graph, rm_search *search, int32_t start, int32_t goal) {
    const searcher s = {scout, graph, search};
    rm_drop_growth(scout, &search->growth);
    rm_clear_front(&search->out, graph->nodes[goal].at.position);
    rm_clear_front(&search->back, graph->nodes[start].at.position);
    search->outside.count = search->fine_work = search->chain_count = 0;
    search->idle_turns = 0;
    search->is_goal_shut_in = false;
    search->fine_share = graph->medium->fine_share;
    search->last_rank = LAST_RANK;
    search->meeting = RM_NO_NODE;
    search->nearest = start;
    search->best = search->gap = INFINITY;
    search->first_gap = metres_to(&s, start, search->out.aim);
    search->patience =
        graph->medium->patience + (int32_t)rm_lesser(PATIENCE_A_METRE * search->first_gap, RM_MOST_NODES);
    return reach_node(&s, &search->out, start, RM_NO_NODE, 0) && reach_node(&s, &search->back, goal, RM_NO_NODE, 0);
}

static rm_progress grow_ahead(const searcher *s) {
    rm_search *search = s->search;
    rm_leads *outside = &search->outside;
    rm_progress progress = rm_grow_graph_ahead(s->scout, s->graph, &search->growth);
    if (progress == RM_DONE) progress = rm_grow_front_ahead(s->scout, &search->out, &search->growth);
    if (progress == RM_DONE) progress = rm_grow_front_ahead(s->scout, &search->back, &search->growth);
    if (progress != RM_DONE) return progress;
    return RM_GROW_AHEAD(s->scout, &search->growth, outside->all, outside->count, outside->capacity, RM_MOST_LEADS);
}

rm_progress rm_search_on(rm_scout *scout, rm_graph *graph, rm_search *search) {
    const searcher s = {scout, graph, search};
    while (!graph->is_full && !is_search_over(search)) {
        const rm_progress room = rm_has_budget(scout) ? grow_ahead(&s) : RM_PAUSED;
        if (room != RM_DONE) return room;
        const bool is_aimless = search->is_goal_shut_in && search->back.leads.count + search->outside.count == 0;
        const int64_t asked = scout->asked;
        const bool has_memory = is_spent(search, &search->back) && !is_aimless
                                    ? root_outside(&s)
                                    : follow_lead(&s, front_to_advance(search));
        if (!has_memory && !graph->is_full) return RM_NO_MEMORY;
        if (scout->asked == asked) rm_charge(scout, ++search->idle_turns % LEADS_A_QUERY == 0);
    }
    return gather_chain(&s) ? RM_DONE : RM_NO_MEMORY;
}

double rm_search_progress(const rm_search *search) {
    const double work = coarse_work(search) + search->fine_work;
    const double nearness = search->first_gap > 0 ? 1 - search->gap / search->first_gap : 1;
    return (nearness + work / (work + FINE_PATIENCE)) / 2;
}
