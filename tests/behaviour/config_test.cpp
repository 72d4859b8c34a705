// Which files apply, and what a bad one does to a running app.
#include <gmock/gmock.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <fstream>

#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kUserFile = "config/barehand/config.json";

std::string squeezing_on(const std::string& gesture) {
    return R"({"version": 1, "bindings": {"squeeze": ")" + gesture + "\"}}";
}

/// Returns the name of the shape, of three, that presses the squeeze.
std::string shape_that_squeezes(TestApp& app) {
    XrAction grab = app.bind(kBoolean, "squeeze");
    app.attach_bound();
    std::string found;
    for (const auto& [name, shape] :
         {std::pair{"fist", sim::fist()}, {"pinch", sim::pinch()}, {"ring_pinch", sim::pinch(kRing)}}) {
        app.hold(kRight, sim::relaxed());
        app.hold(kRight, shape, 0.6);
        found += app.get_boolean(grab).currentState != XR_FALSE ? name : "";
    }
    return found;
}

std::string squeezer_with(const Options& options) {
    TestApp app(options);
    return shape_that_squeezes(app);
}

TEST(Config, LaterFilesWin) {
    Options options{.app_name = "My Game", .files = {{kUserFile, squeezing_on("pinch")}}};
    EXPECT_EQ(squeezer_with(options), "pinch");
    options.files["config/barehand/apps/config_tests.json"] = squeezing_on("fist");
    EXPECT_EQ(squeezer_with(options), "fist");
    options.files["config/barehand/apps/My Game.json"] = squeezing_on("ring_pinch");
    EXPECT_EQ(squeezer_with(options), "ring_pinch");
    options.config = squeezing_on("pinch");
    EXPECT_EQ(squeezer_with(options), "pinch");
    options.config.clear();
    options.variables["BAREHAND_CONFIG_ONLY"] = "1";
    EXPECT_EQ(squeezer_with(options), "fist");
}

/// An empty /etc that only this process sees, for as long as it lives.
class PrivateEtc {
public:
    PrivateEtc() {
        const std::string user = std::to_string(getuid());
        const std::string group = std::to_string(getgid());
        if (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0) {
            std::ofstream("/proc/self/setgroups") << "deny";
            std::ofstream("/proc/self/uid_map") << user + " " + user + " 1";
            std::ofstream("/proc/self/gid_map") << group + " " + group + " 1";
            is_mounted_ = mount("tmpfs", "/etc", "tmpfs", 0, nullptr) == 0;
        }
    }
    PrivateEtc(const PrivateEtc&) = delete;
    PrivateEtc& operator=(const PrivateEtc&) = delete;
    ~PrivateEtc() {
        if (is_mounted_) {
            umount("/etc");
        }
    }

    explicit operator bool() const { return is_mounted_; }

private:
    bool is_mounted_ = false;
};

TEST(Config, TheSystemFileWinsOverTheDefaultAndLosesToTheUsers) {
    const PrivateEtc etc;
    if (!etc) {
        GTEST_SKIP() << "this machine allows no private mount namespace";
    }
    std::filesystem::create_directory("/etc/barehand");
    std::ofstream("/etc/barehand/config.json") << squeezing_on("ring_pinch");
    EXPECT_EQ(squeezer_with({.files = {{kUserFile, "{}"}}}), "ring_pinch");
    EXPECT_EQ(squeezer_with({.files = {{kUserFile, squeezing_on("pinch")}}}), "pinch");
    EXPECT_EQ(squeezer_with({.variables = {{"BAREHAND_CONFIG_ONLY", "1"}}}), "fist");
}

TEST(Config, AnAppsNameCannotReachOutsideItsFolder) {
    EXPECT_EQ(squeezer_with({.app_name = "../stray",
                             .files = {{"config/barehand/stray.json", squeezing_on("pinch")},
                                       {"config/barehand/apps/other.json", "{}"}}}),
              "fist");
}

TEST(Config, ABadFileIsLoggedAndLeftOutWhileTheOthersApply) {
    for (const auto& [text, cause] :
         {std::pair{"{\n\"bindings\": {\n\"squeeze\" \"fist\"}}", "line 3"},
          {R"({"bindings": {"squeeze": "fist"}, "filter": {"coasting": {"timeout_ms": "long"}}})",
           "filter.coasting.timeout_ms: expected a number from 0 to 60000"}}) {
        TestApp app({.config = text, .files = {{kUserFile, squeezing_on("pinch")}}});
        EXPECT_EQ(shape_that_squeezes(app), "pinch");
        EXPECT_THAT(app.log(), AllOf(HasSubstr(app.config_path().string()), HasSubstr(cause)));
    }
}

TEST(Config, AnUnknownKeyIsReportedWithTheNearestKnownOneAndTheRestApplies) {
    TestApp app({.config = R"({"bindings": {"squeeze": "pinch"}, "filter": {"stilness": {}}})"});
    EXPECT_EQ(shape_that_squeezes(app), "pinch");
    EXPECT_THAT(app.log(), AllOf(HasSubstr("filter.stilness"), HasSubstr("\"stillness\"")));
}

}  // namespace
}  // namespace barehand::test
