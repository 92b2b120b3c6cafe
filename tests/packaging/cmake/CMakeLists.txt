cmake_minimum_required(VERSION 3.13)
project(consumer C)

find_package(dxlift 2 QUIET)
if(dxlift_FOUND)
  message(FATAL_ERROR "dxlift ${dxlift_VERSION} answered a request for version 2")
endif()
find_package(dxlift 1.0 REQUIRED)

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE dxlift::dxlift dxlift::text)

add_executable(embed-static embed.c)
target_link_libraries(embed-static PRIVATE dxlift::dxlift_static dxlift::text_static)
