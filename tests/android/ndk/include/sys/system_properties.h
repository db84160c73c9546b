/* Stands in for bionic's header, over glibc. The property ro.a.b is the variable ro.a.b. */
#ifndef TESTS_ANDROID_SYSTEM_PROPERTIES_H
#define TESTS_ANDROID_SYSTEM_PROPERTIES_H

#include <stdio.h>
#include <stdlib.h>

#define PROP_VALUE_MAX 92

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
static inline int __system_property_get(const char *name, char *value)
{
    const char *text = getenv(name);
    return snprintf(value, PROP_VALUE_MAX, "%s", text ? text : "");
}

#endif
