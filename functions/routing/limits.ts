/** The longest walk, all legs together, before any detour. */
export const MAX_WALK_M = 25_000;
/** Equation 1 has a weak bound, so its search covers about four times the ground. */
export const MAX_GAMMA_WALK_M = 12_000;
export const MAX_DETOUR_M = 2_000;
export const MAX_VIA_POINTS = 10;
export const MAX_ALTERNATIVES = 2;
export const MIN_LOOP_M = 200;
export const MAX_LOOP_M = 10_000;
export const MAX_REACH_MINUTES = 60;
export const MAX_MATRIX_POINTS = 25;
/** Farther than this from any way, a point is outside coverage. */
export const MAX_SNAP_M = 150;
