#ifndef GV_SENSORS_HOT_PART_H
#define GV_SENSORS_HOT_PART_H

/* Something that the GPU heats, and that has a limit of its own. */
struct gv_hot_part {
    const char *name; /* "battery"; NULL for none */
    double celsius;
    double limit;
};

#endif
