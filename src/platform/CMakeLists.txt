barehand_module(platform log.cpp system.cpp USES fmt::fmt-header-only Threads::Threads)
barehand_module(process child.cpp discovery.cpp process.cpp USES barehand_platform ${CMAKE_DL_LIBS})
