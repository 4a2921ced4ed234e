cmake_minimum_required(VERSION 3.18)
project(sugi-examples C CXX)

find_package(sugi 0.1 REQUIRED)

foreach(source convert.cpp builder.cpp layout.cpp draw.c pick.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sugi::sugi)
endforeach()
