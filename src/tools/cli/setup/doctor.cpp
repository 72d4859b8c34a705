#include "tools/cli/setup/doctor.h"

#include <fmt/format.h>

#include <array>
#include <iostream>

#include "platform/log.h"
#include "tools/cli/common/colour.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/setup/setup.h"

namespace barehand::cli {
namespace {

constexpr std::array<std::string_view, 4> kStatusNames{"ok", "note", "warning", "problem"};
constexpr std::array kStatusColours{Colour::kGreen, Colour::kCyan, Colour::kYellow, Colour::kRed};

struct Topic {
    std::string_view title;
    Diagnosis findings;
};

void print_topic(const Topic& topic) {
    print_line(topic.title);
    for (const Finding& finding : topic.findings) {
        std::cout << "  "
                  << paint(fmt::format("{:9}", kStatusNames[finding.status]), kStatusColours[finding.status]);
        print_line(finding.text);
        if (!finding.advice.empty()) {
            print_line(fmt::format("{:11}-> {}", "", finding.advice));
        }
    }
}

}  // namespace

void doctor(bool as_json) {
    const std::vector<link::ListedApp> apps = apps_to_diagnose(link::list_apps());
    std::array<Topic, 4> topics{
        {{"Runtime"}, {"Layer"}, {"Configuration"}, {apps.size() > 1 ? "Apps" : "Last app"}}};
    const std::vector<FoundLayer> layers = find_layers();
    check_layers(layers, topics[1].findings);
    check_config(apps, topics[2].findings);
    check_apps(apps, topics[3].findings);
    check_runtime(layers, topics[0].findings);

    std::size_t problems = 0;
    nlohmann::json list = nlohmann::json::array();
    for (const Topic& topic : topics) {
        for (const Finding& finding : topic.findings) {
            problems += finding.status == Finding::kProblem ? 1 : 0;
            list.push_back({{"id", finding.id},
                            {"status", kStatusNames[finding.status]},
                            {"text", finding.text},
                            {"advice", finding.advice}});
        }
        if (!as_json) {
            print_topic(topic);
        }
    }
    if (as_json) {
        print_json({{"version", BAREHAND_VERSION}, {"problems", problems}, {"findings", list}});
    }
    if (problems > 0) {
        throw Failure(kDifference, "found " + counted(problems, "problem"));
    }
}

}  // namespace barehand::cli
