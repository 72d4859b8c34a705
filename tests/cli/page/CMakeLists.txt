# Debian's python3-selenium is for the system's interpreter.
find_program(BAREHAND_PYTHON python3 HINTS /usr/bin)
# One test, so that all the cases share a browser.
add_test(NAME Page.in_a_browser COMMAND ${BAREHAND_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py)
set_tests_properties(Page.in_a_browser PROPERTIES ENVIRONMENT BAREHAND=$<TARGET_FILE:barehand>)
