cmake_minimum_required(VERSION 3.21)
project(vet LANGUAGES C)

find_package(gpuvet 0.2 REQUIRED)

add_executable(vet vet.c)
target_link_libraries(vet PRIVATE gpuvet::gpuvet)

add_executable(vet-static vet.c)
target_link_libraries(vet-static PRIVATE gpuvet::static)

add_executable(hold hold.c)
target_link_libraries(hold PRIVATE gpuvet::gpuvet)
