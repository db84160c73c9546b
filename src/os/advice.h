#ifndef GV_OS_ADVICE_H
#define GV_OS_ADVICE_H

enum gv_missing {
    GV_MISSING_LOADER,
    GV_MISSING_DRIVER,
};

/* What a newcomer on this platform should install, in a sentence or two. */
const char *gv_install_advice(enum gv_missing missing);

#endif
