# The fault matrix: gpuvet on the simulated GPU.
foreach(subject calls coverage devices execution interruption loss memory real_models schedule several
                user_reports video_memory)
    gpuvet_add_script_test(faults_${subject} test_${subject}.py)
endforeach()

# Its limits of one second are promises to the user, and need a machine that is not overloaded.
set_tests_properties(faults_interruption PROPERTIES RUN_SERIAL ON)
gpuvet_keep_off_the_disk(faults_interruption)
