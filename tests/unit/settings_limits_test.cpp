// Each documented limit accepts a file that just meets it, and rejects one more.
#include <fmt/format.h>
#include <sys/stat.h>

#include "unit/settings_files.h"

namespace barehand::settings {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// `count` items, separated by commas, each with its number in place of any '#'.
std::string numbered(std::size_t count, const std::string& item) {
    std::string text;
    for (std::size_t index = 0; index < count; ++index) {
        std::string next = item;
        if (const std::size_t mark = next.find('#'); mark != std::string::npos) {
            next.replace(mark, 1, std::to_string(index));
        }
        text += (index == 0 ? "" : ",") + next;
    }
    return text;
}

class SettingsLimits : public SettingsFiles {
protected:
    void expect_limit(std::size_t limit, const std::function<std::string(std::size_t)>& text_of_size) {
        // The shipped gestures and bindings would count toward the limits.
        const std::string blank =
            R"({"gestures": null, "bindings": null, "commands": null, "left": {"gestures": null}})";
        EXPECT_THAT(load_texts({blank, text_of_size(limit)}).findings.errors, IsEmpty());
        EXPECT_THAT(load_texts({blank, text_of_size(limit + 1)}).findings.errors,
                    ElementsAre(AllOf(HasSubstr(".json: "), HasSubstr(" " + std::to_string(limit)))));
    }

    void expect_limit(std::size_t limit, const std::string& before, const std::string& item,
                      const std::string& after) {
        expect_limit(limit, [&](std::size_t count) {
            return R"({"gestures": {"g": {"view": {"within_deg": 9}}}, )" + before + numbered(count, item) +
                   after + "}";
        });
    }
};

TEST_F(SettingsLimits, OnAFile) {
    expect_limit(1 << 20, [](std::size_t bytes) { return "{}" + std::string(bytes - 2, ' '); });
    expect_limit(50'000, [](std::size_t values) { return R"({"x": [)" + numbered(values - 2, "0") + "]}"; });
    expect_limit(32, [](std::size_t depth) {
        return R"({"x": )" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
    });
    expect_limit(1024, [](std::size_t bytes) { return "{\"" + std::string(bytes, 'x') + "\": 0}"; });
    expect_limit(1024, [](std::size_t bytes) { return R"({"x": ")" + std::string(bytes, 'x') + "\"}"; });
}

TEST_F(SettingsLimits, OnAChainOfExtends) {
    sandbox.write("base1.json", "{}");
    for (int depth = 2; depth <= 16; ++depth) {
        sandbox.write(fmt::format("base{}.json", depth),
                      fmt::format(R"({{"extends": "base{}.json"}})", depth - 1));
    }
    expect_limit(16,
                 [](std::size_t files) { return fmt::format(R"({{"extends": "base{}.json"}})", files - 1); });
}

TEST_F(SettingsLimits, OnWhatAHandHas) {
    expect_limit(512, [](std::size_t count) {
        return R"({"gestures": {)" + numbered(count, R"("g#": {"view": {"within_deg": 9}})") + "}}";
    });
    expect_limit(1024, R"("bindings": {"trigger": [)", R"("g")", "]}");
    expect_limit(256, R"("handles": {)", R"("h#": {"gesture": "g", "from_mm": [0,0,0], "to_mm": [0,0,0]})",
                 "}");
    expect_limit(256, R"("held_poses": {)", R"("p#": {"gesture": "g"})", "}");
}

TEST_F(SettingsLimits, OnWarnings) {
    for (const std::string item : {R"("key#": 0)", R"("trigger": "pinch")"}) {
        EXPECT_THAT(load_texts({R"({"bindings": {)" + numbered(40'000, item) + "}}"}).findings.warnings,
                    SizeIs(50));
    }
}

TEST_F(SettingsLimits, AHugeFileOrAPipeIsRefusedWithoutBeingRead) {
    const std::filesystem::path huge = sandbox.write("huge.json", "{}");
    std::filesystem::resize_file(huge, std::uintmax_t{1} << 36);  // sparse
    EXPECT_THAT(check(huge.string()).errors, ElementsAre(HasSubstr("the limit is 1048576")));

    const std::filesystem::path pipe = sandbox.folder() / "pipe.json";
    ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
    EXPECT_THAT(check(pipe.string()).errors, ElementsAre(HasSubstr("pipe.json: cannot be read")));
}

}  // namespace
}  // namespace barehand::settings
