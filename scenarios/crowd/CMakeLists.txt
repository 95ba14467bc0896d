file(GLOB_RECURSE crowd_sources CONFIGURE_DEPENDS *.cpp)
lodbench_library(lodbench_crowd ${crowd_sources})
target_link_libraries(lodbench_crowd PUBLIC lodbench_common lodbench_navigation PRIVATE lodbench_text fmt::fmt)
