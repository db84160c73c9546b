#ifndef GV_OS_PHONE_H
#define GV_OS_PHONE_H

/* What a report tells of an Android device, whose host name is "localhost". */
struct gv_phone {
    char model[128];  /* "Google Pixel 8" */
    char system[128]; /* "Android 15 (AP4A.250105.002)" */
    char id[16];      /* tells it from others of its model, and does not reveal its serial number */
};

/* Each field is "" where Android does not tell, and on every other system. */
struct gv_phone gv_identify_phone(void);

#endif
