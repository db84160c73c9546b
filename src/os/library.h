/* Shared libraries that are loaded at run time. */
#ifndef GV_OS_LIBRARY_H
#define GV_OS_LIBRARY_H

struct gv_library;
typedef void (*gv_function)(void);

/* Takes the name on this kind of system; on Windows only the system folder is searched, unless the
 * name is a path that begins with a variable, as "%ProgramW6432%\\...". NULL if the library is not
 * installed, or has no name here. */
struct gv_library *gv_library_open(const char *unix_name, const char *windows_name);
void gv_library_close(struct gv_library *library);

/* NULL if there is none. Cast it to the function's real type. */
gv_function gv_library_function(struct gv_library *library, const char *name);

#endif
