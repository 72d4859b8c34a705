#include "tools/cli/view/page.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "tools/cli/common/failure.h"

namespace barehand::cli {
namespace {

constexpr std::string_view kFirstLine = "<!DOCTYPE html><!-- Made by barehand view -->";

void copy_part(std::ostream& out, const std::filesystem::path& part) {
    const std::ifstream file(part, std::ios::binary);
    if (!file) {
        throw Failure(kCannotWork, part.string() + " is missing; build or install Barehand again");
    }
    out << file.rdbuf() << '\n';
}

template <typename Enum>
std::vector<std::string_view> names_up_to(Enum last) {
    std::vector<std::string_view> names;
    for (int value = 0; value <= static_cast<int>(last); ++value) {
        names.push_back(name_of(static_cast<Enum>(value)));
    }
    return names;
}

void write_data(std::ostream& out, const Page& page) {
    std::vector<std::size_t> parents;
    parents.reserve(kJointCount);
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        parents.push_back(parent_of(joint));
    }
    const nlohmann::json data{{"title", page.title},
                              {"simulated", page.simulated},
                              {"trace", page.trace},
                              {"runs", page.runs},
                              {"parents", parents},
                              {"qualities", names_up_to(Quality::kSpin)},
                              {"sources", names_up_to(Source::kController)}};
    // The output is ASCII, so that no control character in a name can reach a terminal.
    const std::string text = data.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    // Every "<" is escaped, so that no name or label can close the script element.
    std::string_view rest = text;
    for (std::size_t bracket = 0; (bracket = rest.find('<')) != std::string_view::npos;
         rest.remove_prefix(bracket + 1)) {
        out << rest.substr(0, bracket) << "\\u003c";
    }
    out << rest;
}

}  // namespace

void write_page(std::ostream& out, const Page& page, const std::filesystem::path& parts_dir) {
    out << kFirstLine << R"(
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>Barehand</title><style>
)";
    copy_part(out, parts_dir / "style.css");
    out << "</style></head><body>\n";
    copy_part(out, parts_dir / "body.html");
    out << R"(<script id="data" type="application/json">)";
    write_data(out, page);
    out << "</script>\n";
    for (const char* script : {"dygraph.min.js", "data.js", "scene.js", "timeline.js", "plots.js",
                               "tables.js", "findings.js", "main.js"}) {
        out << "<script>\n";
        copy_part(out, parts_dir / script);
        out << "</script>\n";
    }
    out << "</body></html>\n";
}

bool is_page(const std::filesystem::path& file) {
    std::string start(kFirstLine.size(), '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start == kFirstLine;
}

}  // namespace barehand::cli
