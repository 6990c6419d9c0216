// Keeps a camera's world in step with a scene. What stands still is baked into one mesh, which is quickest to ask.
// What has ever moved or gone is a mover, so the mesh is baked again only when something in it first does either.
// A world of movers is slow to ask, though, so when most of a scene has moved and then rests, it is baked after all.
import {Box3, Matrix4} from 'three';
import {Edition, Shapes, bake, isSameStretch, split, trianglesIn} from './shapes.js';

/** @import {InstancedMesh, Mesh, Object3D} from 'three' */
/** @import {Camera} from '../index.js' */

// Instances that come to more triangles than this share a mesh, and are not baked.
const MOST_BAKED_INSTANCED = 1e6;

// New things start as movers, until they come to this share of the baked triangles.
const SHARE_WORTH_BAKING = 0.25;

// The seconds for which it must rest. They double each time, so a scene that stops and starts is soon left as it is.
const FIRST_REST = 0.5;

// The outer bounds grow by this many of a mover's sizes, so that they need not in every frame.
const SPARE_REACH = 2;

// Lower ids are left to the page.
const FIRST_MOVER = 1 << 30;

/**
 * A mesh, or one instance of it.
 * @typedef {object} Piece
 * @property {Edition} edition
 * @property {Matrix4} matrix
 * @property {boolean} isKeptApart it is never baked
 * @property {boolean} isStill
 * @property {boolean} isBaked
 * @property {number} mover its id, or 0
 * @property {import('./shapes.js').Shape | null} shape the mover's
 */

/** @typedef {{edition: Edition, matrix: Matrix4, version: number, pieces: Piece[], frame: number}} Entry */

/**
 * Skins and batches are not drawn where their geometry says, and nor are wide lines.
 * @param {Object3D} object
 * @returns {object is Mesh | InstancedMesh}
 */
function isSolid(object) {
    if (!('isMesh' in object) || 'isSkinnedMesh' in object || 'isBatchedMesh' in object) return false;
    const {geometry} = /** @type {Mesh} */ (object);
    return 'position' in geometry.attributes && !('isInstancedBufferGeometry' in geometry);
}

/** @type {(numbers: number[]) => boolean} */
const areFinite = numbers => numbers.every(Number.isFinite);

/** @type {(piece: Piece) => Box3} */
const boxOf = ({edition, matrix}) => edition.box.clone().applyMatrix4(matrix);

/**
 * Where each copy of a mesh is. It throws for one that roam could not take.
 * @param {Mesh | InstancedMesh} object
 * @param {Edition} edition
 */
function matricesOf(object, {box, triangleCount}) {
    const many = 'isInstancedMesh' in object ? object : null;
    return Array.from({length: triangleCount > 0 ? many?.count ?? 1 : 0}, (_, i) => {
        const matrix = new Matrix4();
        many?.getMatrixAt(i, matrix);
        if (areFinite([...box.min, ...box.max, ...matrix.premultiply(object.matrixWorld).elements])) return matrix;
        throw new RangeError(`the mesh "${object.name || object.uuid}" has a vertex or a matrix that is not finite; ` +
                             'to leave it out, set its userData.roam to false');
    });
}

export class Collider {
    #roam;
    #scene;
    #isLeftOut;
    /** @type {Map<Object3D, Entry>} */
    #entries = new Map();
    /** @type {WeakSet<Object3D>} */
    #haveGone = new WeakSet();
    /** @type {Object3D[]} */
    #ghosts = [];
    #shapes = new Shapes();
    #frame = 0;
    #nextMover = FIRST_MOVER;
    #triangleCount = 0;
    #rest = FIRST_REST;
    #restedAt = Infinity;
    #outerBounds = new Box3();

    /**
     * The pieces that changed in the update before.
     * @type {Set<Piece>}
     */
    #moving = new Set();

    // What has been found, and not yet passed on. It outlasts an update that throws.
    /** @type {Set<Piece>} */
    #changed = new Set();
    #isBakeStale = false;
    #hasComeOrGone = false;

    /** Round all that is drawn, solid or not, as it was when something last came or went, or most of it moved. */
    bounds = new Box3();

    /**
     * @param {Camera} roam
     * @param {Object3D | undefined} scene
     * @param {(object: Object3D) => boolean} isLeftOut with its children
     */
    constructor(roam, scene, isLeftOut) {
        this.#roam = roam;
        this.#scene = scene;
        this.#isLeftOut = isLeftOut;
    }

    /** Whether it has nothing yet, or only helpers such as a grid. */
    get isEmpty() {
        return this.#triangleCount === 0 && this.#ghosts.every(({type}) => type.endsWith('Helper'));
    }

    /**
     * Returns whether anything has changed.
     * @param {number} time
     */
    update(time) {
        if (!this.#scene) return false;
        this.#survey(this.#scene);
        if (time >= this.#restedAt) this.#settle();
        const changed = this.#changed, hasChanged = changed.size > 0 || this.#hasComeOrGone;
        const started = [...changed].filter(piece => !this.#moving.has(piece));
        const stopped = [...this.#moving].filter(piece => !changed.has(piece));
        const isRearranged = this.#hasComeOrGone || this.#isBakeStale;
        const isUpheaval = trianglesIn([...started, ...stopped]) > this.#triangleCount / 2;
        if (isRearranged) this.#bake();
        if (isRearranged || isUpheaval) this.#measure();
        if (isUpheaval) this.#restedAt = time + this.#rest;

        // One more sample tells roam that a mover has stopped.
        for (const piece of stopped) if (piece.mover) this.#place(piece, time);
        for (const piece of changed) if (!piece.isBaked) this.#place(piece, time);
        this.#moving = changed;
        this.#changed = new Set();
        this.#isBakeStale = this.#hasComeOrGone = false;
        return hasChanged;
    }

    /**
     * Says again where every mover is.
     * @param {number} time
     */
    restate(time) {
        for (const piece of this.#pieces()) if (piece.mover) this.#place(piece, time);
    }

    dispose() {
        this.#shapes.dispose();
        for (const held of [this.#entries, this.#changed, this.#moving]) held.clear();
        this.#ghosts = [];
    }

    #pieces() {
        return [...this.#entries.values()].flatMap(entry => entry.pieces);
    }

    /**
     * Finds what has come, gone or changed.
     * @param {Object3D} scene
     */
    #survey(scene) {
        const /** @type {Object3D[]} */ ghosts = [];
        /** @type {(object: Object3D, mayMove: boolean) => void} */
        const visit = (object, mayMove) => {
            if (!object.visible || object.userData.roam === false || this.#isLeftOut(object)) return;
            mayMove ||= object.userData.roam === 'mover';
            if (isSolid(object)) this.#compare(object, mayMove);
            else if ('geometry' in object) ghosts.push(object);
            for (const child of object.children) visit(child, mayMove);
        };
        this.#frame++;
        scene.updateWorldMatrix(true, true);
        visit(scene, false);
        for (const [object, entry] of this.#entries) {
            if (entry.frame === this.#frame) continue;
            for (const piece of entry.pieces) this.#remove(piece);
            this.#entries.delete(object);
            this.#haveGone.add(object);
        }
        this.#hasComeOrGone ||= ghosts.length !== this.#ghosts.length;
        this.#ghosts = ghosts;
    }

    /**
     * @param {Mesh | InstancedMesh} object
     * @param {boolean} mayMove
     */
    #compare(object, mayMove) {
        const edition = Edition.of(object.geometry), entry = this.#entries.get(object), pieces = entry?.pieces ?? [];
        const many = 'isInstancedMesh' in object ? object : null, version = many?.instanceMatrix.version ?? 0;
        if (entry?.edition === edition && entry.version === version && entry.matrix.equals(object.matrixWorld) &&
            (!many || many.count === pieces.length)) {
            entry.frame = this.#frame;
            return;
        }
        const matrices = matricesOf(object, edition), count = matrices.length;
        const isKeptApart = mayMove || (count > 1 && count * edition.triangleCount > MOST_BAKED_INSTANCED);
        const isStill = !isKeptApart && !this.#haveGone.has(object);
        this.#entries.set(object, {edition, matrix: object.matrixWorld.clone(), version, pieces, frame: this.#frame});
        for (const piece of pieces.splice(count)) this.#remove(piece);
        matrices.forEach((matrix, i) => {
            const piece = pieces[i];
            if (piece?.edition === edition && piece.matrix.equals(matrix)) return;
            if (piece) {
                this.#isBakeStale ||= piece.isBaked;
                Object.assign(piece, {edition, matrix, isKeptApart, isStill: false, isBaked: false});
            } else {
                pieces[i] = {edition, matrix, isKeptApart, isStill, isBaked: false, mover: 0, shape: null};
                this.#hasComeOrGone = true;
            }
            this.#changed.add(pieces[i]);
        });
    }

    /** @param {Piece} piece */
    #remove(piece) {
        this.#isBakeStale ||= piece.isBaked;
        this.#hasComeOrGone = true;
        this.#changed.delete(piece);
        this.#endMover(piece);
    }

    /** Counts movers that are at rest as still again, if they are most of the scene. */
    #settle() {
        const resting = this.#pieces().filter(one =>
            !one.isStill && !one.isKeptApart && !this.#changed.has(one) && !this.#moving.has(one));
        this.#restedAt = Infinity;
        if (trianglesIn(resting) <= this.#triangleCount / 2) return;
        for (const piece of resting) piece.isStill = true;
        this.#isBakeStale = true;
        this.#rest *= 2;
    }

    /** If that is needed, or worth it. */
    #bake() {
        const still = this.#pieces().filter(one => one.isStill), added = trianglesIn(still.filter(one => !one.isBaked));
        if (!this.#isBakeStale && added <= SHARE_WORTH_BAKING * (trianglesIn(still) - added)) return;
        const mesh = still.length > 0 ? bake(still) : null;
        this.#roam.worldMesh(mesh);
        mesh?.dispose(); // the camera keeps it for as long as it needs it
        for (const piece of still) {
            piece.isBaked = true;
            this.#endMover(piece);
        }
    }

    /** Gives the camera the bounds. */
    #measure() {
        const pieces = this.#pieces();
        this.#triangleCount = trianglesIn(pieces);
        this.bounds.makeEmpty();
        for (const piece of pieces) this.bounds.union(boxOf(piece));
        for (const ghost of this.#ghosts) {
            const box = new Box3().setFromObject(ghost);
            if (areFinite([...box.min, ...box.max])) this.bounds.union(box);
        }
        this.#outerBounds.makeEmpty();
        this.#roam.outerBounds(null);
        this.#roam.bounds(this.bounds.isEmpty() ? null : {low: this.bounds.min, high: this.bounds.max});
    }

    /**
     * @param {Piece} piece
     * @param {number} time
     */
    #place(piece, time) {
        const {pose, stretch} = split(piece.matrix), {shape} = piece;
        if (shape?.edition !== piece.edition || !isSameStretch(shape.stretch, stretch)) {
            piece.mover ||= this.#nextMover++;
            piece.shape = this.#shapes.take(piece.edition, stretch);
            this.#roam.setMover(piece.mover, piece.shape.mesh);
            if (shape) this.#shapes.drop(shape);
        }
        this.#roam.placeMover(time, piece.mover, pose);
        this.#takeIn(boxOf(piece));
    }

    /**
     * A mover that leaves the bounds must still be within the far plane, but should not change the camera's speeds.
     * @param {Box3} box
     */
    #takeIn(box) {
        const outer = this.#outerBounds;
        if (this.bounds.containsBox(box) || outer.containsBox(box)) return;
        outer.union(this.bounds).union(box).expandByScalar(SPARE_REACH * box.min.distanceTo(box.max));
        this.#roam.outerBounds({low: outer.min, high: outer.max});
    }

    /** @param {Piece} piece */
    #endMover(piece) {
        if (!piece.shape) return;
        this.#roam.setMover(piece.mover, null);
        this.#shapes.drop(piece.shape);
        Object.assign(piece, {mover: 0, shape: null});
    }
}
