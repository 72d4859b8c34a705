target_sources(barehand PRIVATE completion.cpp man_page.cpp usage.cpp)
