# The font is built in, so the layer needs no file to draw text.
file(READ ${BAREHAND_FONT} font_bytes HEX)
string(REGEX REPLACE "(................................)" "\\1\n" font_bytes "${font_bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," font_bytes "${font_bytes}")
file(CONFIGURE OUTPUT font_file.cpp @ONLY CONTENT
    "namespace barehand::ui {\nextern const unsigned char kFontFile[];\nconst unsigned char kFontFile[] = {\n@font_bytes@};\n}\n")
file(CONFIGURE OUTPUT stb_truetype.cpp CONTENT "#define STB_TRUETYPE_IMPLEMENTATION\n#include <stb/stb_truetype.h>\n")
add_library(barehand_font STATIC ${CMAKE_CURRENT_BINARY_DIR}/font_file.cpp ${CMAKE_CURRENT_BINARY_DIR}/stb_truetype.cpp)
# A failed assertion must not end a game.
target_compile_definitions(barehand_font PRIVATE NDEBUG)
target_link_libraries(barehand_font PUBLIC stb_headers)

barehand_module(ui calibration_page.cpp canvas.cpp font.cpp gesture_map.cpp hand_marks.cpp menu.cpp menu_controls.cpp
    menu_input.cpp notices.cpp overlay.cpp paint_widgets.cpp panel.cpp picture.cpp placement.cpp
    settings_pages.cpp widget_page.cpp
    USES barehand_calibration barehand_font)
