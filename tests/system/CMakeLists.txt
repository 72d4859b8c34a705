add_test(NAME Layout.includes_and_names COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/layout/layout_test.py)

add_subdirectory(install)
add_subdirectory(monado)
