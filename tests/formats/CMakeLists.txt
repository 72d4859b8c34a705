# Debian's python3-jsonschema is for the system's interpreter.
find_program(BAREHAND_PYTHON python3 HINTS /usr/bin)
foreach(name schema examples)
    add_test(NAME Formats.${name} COMMAND ${BAREHAND_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(Formats.${name} PROPERTIES ENVIRONMENT BAREHAND=$<TARGET_FILE:barehand>)
endforeach()
