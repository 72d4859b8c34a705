# NAME.jsonl with NAME.expect.json is a test, replayed with NAME.config.json if there is one.
file(GLOB_RECURSE expectations CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.expect.json)
file(GLOB_RECURSE configs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.config.json)
foreach(expectation IN LISTS expectations)
    string(REGEX REPLACE "\\.expect\\.json$" "" name "${expectation}")
    set(options --expect "${expectation}")
    if("${name}.config.json" IN_LIST configs)
        list(APPEND options --config "${name}.config.json")
    endif()
    add_test(NAME "Traces.${name}" COMMAND barehand replay "${name}.jsonl" ${options}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
