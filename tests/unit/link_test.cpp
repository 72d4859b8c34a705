// The link between the command and the layer, without either of them.
#include <gmock/gmock.h>
#include <malloc.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "link/app_list.h"
#include "link/service.h"
#include "platform/system.h"
#include "support/sandbox.h"

namespace barehand::link {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

class Link : public testing::Test {
protected:
    static Status status_of(const std::string& app, OptIn opt_in = OptIn::kEnabled,
                            const std::string& runtime = "runtime") {
        return {.identity = identify_this_process(app, ""), .opt_in = opt_in, .runtime = runtime};
    }

    static std::vector<std::string> names_of(const std::vector<ListedApp>& apps) {
        std::vector<std::string> names;
        std::ranges::transform(apps, std::back_inserter(names),
                               [](const ListedApp& app) { return app.status.identity.app; });
        return names;
    }

    static void run_and_end(Status status) { const StatusPublisher publisher(std::move(status)); }

    test::Sandbox sandbox_;
};

TEST_F(Link, CarriesEveryFieldOfAStatus) {
    const Status sent{{kLinkVersion, "1.2.3", "a \"game\"\n", "game.exe", "Unity", 7, "7-8", 9, "launch"},
                      {"above", "below"},
                      OptIn::kDisabled,
                      "missing",
                      "failure",
                      "runtime",
                      "obstacle",
                      std::vector<SuggestedProfile>{{"/a", true}, {"/b", false}},
                      Emulation::kNoUsableProfile,
                      {PresentedHand{"touch", {"pinch", "fist"}}, PresentedHand{"index"}},
                      {"error"},
                      true,
                      true};
    const Status read = parse_status(to_json_text(sent)).value();
    EXPECT_EQ(to_json_text(read), to_json_text(sent));
    EXPECT_TRUE(read.has_focus);
    EXPECT_EQ(read.identity.app, "a \"game\"\n");
    EXPECT_EQ(describe(read.suggested_profiles.value()), "/a /b (cannot be emulated)");
    EXPECT_EQ(describe(read.hands[kLeft]), "presented as touch; no action is reached by pinch, fist");
    EXPECT_FALSE(parse_status(to_json_text({})).value().suggested_profiles);
    EXPECT_EQ(parse_status(to_json_text(status_of("\xff"))).value().identity.app, "\xef\xbf\xbd");
}

TEST_F(Link, NamesTheAppOfAnotherVersionAndRefusesWhatIsNoStatus) {
    const Identity identity =
        parse_status(R"({"hands": 3, "identity": {"link_version": 2, "layer_version": "9.0",
        "app": "game", "program": "", "engine": "", "process_id": 1, "process_key": "", "started_unix_ns": 0,
        "launch_id": ""}})")
            .value()
            .identity;
    EXPECT_EQ(identity.link_version, 2);
    EXPECT_EQ(identity.app, "game");
    for (const char* text : {"", "[]", "{}", R"({"identity": 1})", "\xff"}) {
        EXPECT_FALSE(parse_status(text)) << text;
    }
}

TEST_F(Link, GivesEachInstanceOfAProcessItsOwnChannel) {
    const StatusPublisher first(status_of("first"));
    {
        const StatusPublisher second(status_of("second"));
        EXPECT_THAT(names_of(list_running_apps()), ElementsAre("first", "second"));
        list_running_apps().back().channel.renew(Channel::Request::kWatch);
        EXPECT_TRUE(second.channel()->is_requested(Channel::Request::kWatch));
        EXPECT_FALSE(second.channel()->is_requested(Channel::Request::kRecord));
        EXPECT_FALSE(first.channel()->is_requested(Channel::Request::kWatch));
    }
    EXPECT_THAT(names_of(list_running_apps()), ElementsAre("first"));
    EXPECT_THAT(names_of(list_apps()), ElementsAre("first", "second"));
}

TEST_F(Link, ARequestThatIsNotRenewedExpires) {
    const Channel channel = Channel::create();
    channel.renew(Channel::Request::kRecord);
    fs::last_write_time(channel.folder() / "record-request",
                        fs::file_time_type::clock::now() - std::chrono::minutes(1));
    EXPECT_FALSE(channel.is_requested(Channel::Request::kRecord));
    channel.renew(Channel::Request::kRecord);
    EXPECT_TRUE(channel.is_requested(Channel::Request::kRecord));
}

TEST_F(Link, AKilledAppIsClosedAndKeepsItsStatus) {
    const pid_t child = fork();
    if (child == 0) {
        StatusPublisher publisher(status_of("game"));
        publisher.update([](Status& status) { status.internal_failure = "last words"; });
        raise(SIGKILL);
    }
    waitpid(child, nullptr, 0);
    const ListedApp app = list_apps().at(0);
    EXPECT_FALSE(app.is_running);
    EXPECT_EQ(app.status.internal_failure, "last words");
    EXPECT_NE(app.status.identity.process_key, status_of("").identity.process_key);
}

TEST_F(Link, IsPrivateWhateverTheUmask) {
    fs::create_directories(sandbox_.folder() / "state");
    for (const mode_t mask : {0, 0777}) {
        const mode_t former = umask(mask);
        const StatusPublisher publisher(status_of("game"));
        list_running_apps().at(0).channel.renew(Channel::Request::kWatch);
        umask(former);
    }
    for (const auto& entry : fs::recursive_directory_iterator(sandbox_.folder() / "state")) {
        EXPECT_EQ(entry.status().permissions(), entry.is_directory() ? fs::perms(0700) : fs::perms(0600))
            << entry;
    }
}

TEST_F(Link, KeepsAFewClosedChannelsOfEachKindAndEveryRecording) {
    const StatusPublisher running(status_of("running"));
    run_and_end(status_of("recorded"));
    sandbox_.write(list_apps().back().channel.folder() / "recording-2.jsonl", "frames");
    for (int run = 0; run < 10; ++run) {
        run_and_end(status_of("game"));
    }
    for (int run = 0; run < 10; ++run) {
        run_and_end(status_of("probe", OptIn::kEnabled, ""));
        run_and_end(status_of("other", OptIn::kNotEnabled, ""));
    }
    remove_old_channels();
    const std::vector<std::string> names = names_of(list_apps());
    for (const char* name : {"game", "probe", "other"}) {
        EXPECT_EQ(std::ranges::count(names, name), kClosedChannelsKept) << name;
    }
    EXPECT_THAT(names, testing::IsSupersetOf({"running", "recorded"}));
}

TEST_F(Link, RemovesAChannelWithoutAStatusOnlyOnceItIsOld) {
    const Channel starting = Channel::create();
    const Channel abandoned = Channel::create();
    fs::last_write_time(abandoned.folder(), fs::file_time_type::clock::now() - std::chrono::hours(1));
    remove_old_channels();
    EXPECT_TRUE(fs::exists(starting.folder()));
    EXPECT_FALSE(fs::exists(abandoned.folder()));
}

TEST_F(Link, RepairsADeletedChannelOrADamagedStatus) {
    StatusPublisher publisher(status_of("game"));
    const std::vector<std::function<void()>> accidents{
        [] { fs::remove_all(platform::user_state_dir()); },
        [&] { fs::remove(publisher.channel()->status_file()); },
        [&] { fs::resize_file(publisher.channel()->status_file(), 5); }};
    for (const auto& accident : accidents) {
        accident();
        EXPECT_THAT(list_running_apps(), testing::IsEmpty());
        publisher.repair();
        EXPECT_THAT(names_of(list_running_apps()), ElementsAre("game"));
    }
}

TEST_F(Link, AForkedChildDoesNotKeepItsDeadParentRunning) {
    std::array<int, 2> child_is_up{};
    std::array<int, 2> test_is_over{};
    ASSERT_EQ(pipe(child_is_up.data()) + pipe(test_is_over.data()), 0);
    char byte = 0;
    const pid_t app = fork();
    if (app == 0) {
        const StatusPublisher publisher(status_of("game"));
        if (fork() == 0) {
            close(test_is_over[1]);
            std::ignore = ::write(child_is_up[1], &byte, 1);
            std::ignore = ::read(test_is_over[0], &byte, 1);
        }
        _exit(0);
    }
    close(child_is_up[1]);
    EXPECT_EQ(read(child_is_up[0], &byte, 1), 1);
    waitpid(app, nullptr, 0);
    EXPECT_THAT(names_of(list_apps()), ElementsAre("game"));
    EXPECT_THAT(list_running_apps(), testing::IsEmpty());
    for (const int end : {child_is_up[0], test_is_over[0], test_is_over[1]}) {
        close(end);
    }
}

TEST_F(Link, WithoutAWritableStateFolderStillRecordsFromTheStart) {
    sandbox_.write("state", "a file");
    {
        Service service(status_of("game"), {.record_to = sandbox_.folder() / "a.jsonl"});
        service.start(true);
        EXPECT_EQ(service.status().channel(), nullptr);
        EXPECT_THAT(service.status().channel_failure(), testing::HasSubstr("cannot make"));
        service.recorder()->add({.time = Time(1)});
    }
    EXPECT_TRUE(recording::is_whole_recording(sandbox_.folder() / "a.jsonl"));
}

TEST_F(Link, HandsAnyPathToAStartedAppButOnlyTheIdToAnotherVersion) {
    EXPECT_EQ(inherited_launch_request().id, "");
    const fs::path path = "/a&id=b%26%/\xff\n.jsonl";
    const std::string id = hand_to_apps({.program = "a&b", .reports_every_step = true, .record_to = path});
    const LaunchRequest request = inherited_launch_request();
    EXPECT_EQ(request.id, id);
    EXPECT_EQ(request.program, "a&b");
    EXPECT_TRUE(request.reports_every_step);
    EXPECT_EQ(request.record_to, path);
    EXPECT_NE(hand_to_apps({}), id);

    platform::set_variable(kLinkVariable, "version=99&id=abc&record=/a");
    EXPECT_EQ(inherited_launch_request().id, "abc");
    EXPECT_EQ(inherited_launch_request().record_to, "");
}

TEST(DiagnosticsFeed, IsWantedOnlyWhileSomethingSubscribes) {
    DiagnosticsFeed feed;
    EXPECT_FALSE(feed.is_wanted());
    {
        DiagnosticsFeed::Subscription watch(feed);
        {
            const DiagnosticsFeed::Subscription display(feed);
        }
        EXPECT_TRUE(feed.is_wanted());
        EXPECT_FALSE(watch.take_newest());
    }
    EXPECT_FALSE(feed.is_wanted());
}

TEST_F(Link, TheRecorderFreesItsQueuesWhenItStops) {
    const auto heap_bytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    constexpr std::size_t kMegabyte = 1 << 20;
    recording::Recorder recorder;
    const std::size_t before = heap_bytes();
    recorder.start(sandbox_.folder() / "a.jsonl", {});
    if (heap_bytes() < before + kMegabyte) {
        GTEST_SKIP() << "a sanitizer has replaced the allocator";
    }
    for (int frame = 1; frame <= 3; ++frame) {
        recorder.add({.time = Time(frame)});
        recorder.flush();
    }
    recorder.stop();
    EXPECT_LT(heap_bytes(), before + kMegabyte / 8);
}

}  // namespace
}  // namespace barehand::link
