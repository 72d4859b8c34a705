barehand_module(platform log.cpp system.cpp USES fmt::fmt-header-only Threads::Threads ${CMAKE_DL_LIBS})
barehand_module(process child.cpp discovery.cpp process.cpp USES barehand_platform)
