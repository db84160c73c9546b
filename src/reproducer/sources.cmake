target_sources(gpuvet_core PRIVATE
    reproducer/amber.c
    reproducer/amber_check.c
    reproducer/amber_image.c
    reproducer/format.c
    reproducer/needs.c
    reproducer/note.c
    reproducer/read.c
    reproducer/reader.c
    reproducer/reproducer.c
    reproducer/run.c
    reproducer/save.c
    reproducer/write.c)
