/* What has been learnt of the air or of the floor: places, and the links between them. A graph is filled in only where
 * someone looks, and what it holds does not depend on who looked first. */
#ifndef ROAM_ROUTE_GRAPH_H
#define ROAM_ROUTE_GRAPH_H

#include "route/growth.h"
#include "route/way.h"

enum { RM_NO_NODE = -1, RM_GRAINS = 3, RM_MOST_NODES = 1 << 18, RM_MOST_LINKS = 1 << 21 };

/* A box of a grid. Each `size` is twice as wide as the one before. */
typedef struct rm_grid_cell {
    int32_t x, y, z, size;
} rm_grid_cell;

typedef enum rm_node_state { RM_NODE_UNTRIED, RM_NODE_BLOCKED, RM_NODE_FREE, RM_NODE_SPLIT } rm_node_state;

/* How likely it is that a finer grain finds more round a node. */
typedef enum rm_node_site {
    RM_IN_THE_OPEN,
    RM_BY_A_WALL,
    RM_IN_A_NARROW /* between two surfaces, or on stairs */
} rm_node_site;

typedef struct rm_link_run {
    int32_t first, count; /* the first is -1 until they are listed */
} rm_link_run;

/* Each grain is a network twice as fine as the one before. A node may have links into all of them. */
typedef struct rm_node {
    rm_waypoint at;
    double clearance; /* from walls, as far as was looked */
    rm_node_state state;
    rm_node_site site;
    int32_t grain; /* the coarsest that it is in */
    int32_t next;  /* in the same cell */
    rm_grid_cell cell;
    rm_link_run links[RM_GRAINS];
    union {
        roam_vec3 sample;   /* on the floor: where it was before it was pushed */
        int32_t eighths[8]; /* in the air: the nodes that it is split into, or RM_NO_NODE for those not yet made */
    };
} rm_node;

static inline bool rm_is_loose(const rm_node *node) {
    return node->cell.size < 0;
}

typedef enum rm_verdict { RM_UNTESTED, RM_OPEN, RM_SHUT } rm_verdict;

/* To a free node that is near enough to try. */
typedef struct rm_link {
    int32_t to;
    uint8_t out, back; /* an rm_verdict for each direction */
} rm_link;

typedef struct rm_graph rm_graph;

typedef enum rm_manner {
    RM_STRAIGHT,
    RM_DODGING,    /* round the edges that it brushes */
    RM_APPROACHING /* as near as it can get to a point that is out of reach */
} rm_manner;

typedef enum rm_passage { RM_ARRIVED, RM_STOPPED, RM_UNDER_WAY } rm_passage;

/* The air or the floor: how its graph is filled in, and how one moves through it. */
typedef struct rm_medium {
    /* Adds links to the nodes of a grain that are round one. Returns false if there is no memory, or the graph is
     * full. */
    bool (*link)(rm_scout *scout, rm_graph *graph, int32_t node, int32_t grain);
    bool (*can_pass)(rm_scout *scout, const rm_node *from, const rm_node *to);

    /* Where one can be, at a point or close by. */
    bool (*settle)(rm_scout *scout, roam_vec3 point, rm_waypoint *place);

    /* A quick test that rules most straight legs out. */
    bool (*is_in_sight)(rm_scout *scout, rm_waypoint from, rm_waypoint to);

    /* If the trek fills up it is RM_UNDER_WAY, and can go on from the last point. */
    rm_passage (*travel)(rm_scout *scout, rm_waypoint from, rm_waypoint to, rm_manner manner, rm_trek *trek);

    int32_t patience;   /* the nodes of the coarsest grain that a search for a short way may visit */
    int32_t fine_share; /* for so many that it has visited, it may try one more fine node */
} rm_medium;

/* Starts as all zeros but for the medium. Nodes and links keep their numbers, but move as the arrays grow. */
struct rm_graph {
    const rm_medium *medium;
    roam_vec3 origin; /* of the grid */
    roam_axes axes;
    rm_node *nodes;
    rm_link *links;
    int32_t *slots; /* a hash table of the first node of each cell */
    int32_t node_count, node_capacity, link_count, link_capacity, slot_count;
    bool is_full; /* it has reached RM_MOST_NODES or RM_MOST_LINKS */
};

/* Forgets all, and lays the grid for the neighbourhood of a point. */
void rm_reset_graph(const rm_scout *scout, rm_graph *graph, roam_vec3 near);
void rm_release_graph(const rm_scout *scout, rm_graph *graph);

/* Optional: makes room for the next list of links within the budget. See growth.h. */
rm_progress rm_grow_graph_ahead(rm_scout *scout, rm_graph *graph, rm_growth *growth);

/* These return RM_NO_NODE, or false, if there is no memory or the graph is full. A loose node is in no cell: it has
 * links to other nodes, but they have none to it. */
int32_t rm_add_loose_node(const rm_scout *scout, rm_graph *graph, rm_waypoint at, int32_t grain);
bool rm_list_links(rm_scout *scout, rm_graph *graph, int32_t node, int32_t grain);

/* `link` is one of the node's, by its number in the graph. It is tested once. */
bool rm_is_link_open(rm_scout *scout, rm_graph *graph, int32_t node, int32_t link, bool backward);

/* ---- For a medium ---- */

int32_t rm_first_node_in(const rm_graph *graph, rm_grid_cell cell);

/* It is untried, and goes after the last node of its cell, if there is one. */
int32_t rm_add_node(const rm_scout *scout, rm_graph *graph, rm_grid_cell cell, int32_t grain, rm_waypoint at);
bool rm_add_link(const rm_scout *scout, rm_graph *graph, int32_t to);

/* Of a node that has been pushed from `sample` toward having `room`. */
rm_node_site rm_site_of(const rm_node *node, roam_vec3 sample, double room);

/* Between the world and the grid's side, front and up. */
roam_vec3 rm_to_grid(const rm_graph *graph, roam_vec3 point);
roam_vec3 rm_from_grid(const rm_graph *graph, roam_vec3 place);

/* The number of the cell of that width which holds a coordinate. */
static inline int32_t rm_cell_index(double coordinate, double width) {
    return (int32_t)roam_clamp(floor(coordinate / width), -2e8, 2e8);
}

#endif
