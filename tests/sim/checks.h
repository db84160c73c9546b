/* A setting that can strike nothing is an error: a test that used it would prove nothing. */
#ifndef SIM_CHECKS_H
#define SIM_CHECKS_H

/* Gives up at the first such setting, as far as the specification alone can tell. */
void sim_check_specification(void);

/* Gives up if a rewriting fault has met its instructions, and could alter none. */
void sim_check_rewrites(void);

#endif
