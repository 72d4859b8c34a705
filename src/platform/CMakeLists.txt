barehand_module(platform log.cpp system.cpp USES fmt::fmt-header-only Threads::Threads)
