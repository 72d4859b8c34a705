#include <gmock/gmock.h>

#include <bit>
#include <random>
#include <sstream>

#include "support/seen.h"
#include "trace/reader.h"
#include "trace/writer.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string kHeaderLine = R"({"format":"hand-trace","version":1})"
                                "\n";

std::string line_of(const trace::Frame& frame) {
    std::ostringstream text;
    trace::write(text, frame);
    return text.str();
}

class TraceFile : public testing::Test {
protected:
    std::vector<trace::Frame> read(const std::string& text) {
        return read_frames(sandbox.write("a.jsonl", text));
    }

    std::string error_of(const std::string& text) {
        try {
            read(text);
        } catch (const trace::Error& error) {
            return error.what();
        }
        return "accepted";
    }

    Sandbox sandbox;
};

TEST_F(TraceFile, AnyFloatComesBackTheSame) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 100; ++trial) {
        trace::Frame frame;
        frame.hands[kLeft].active = true;
        for (Joint& joint : frame.hands[kLeft].joints) {
            joint.radius_m = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        }
        frame.hands[kLeft].joints[0].radius_m = std::numeric_limits<float>::infinity();
        frame.hands[kLeft].joints[1].radius_m = std::numeric_limits<float>::max();
        const Joints back = read(kHeaderLine + line_of(frame)).at(0).hands[kLeft].joints;
        for (std::size_t joint = 0; joint < kJointCount; ++joint) {
            const float given = frame.hands[kLeft].joints[joint].radius_m;
            EXPECT_TRUE(std::isfinite(given) ? back[joint].radius_m == given
                                             : std::isnan(back[joint].radius_m))
                << given;
        }
    }
}

TEST_F(TraceFile, EveryOptionalKeyComesBack) {
    const std::string line =
        R"({"t":5,"head":[1,2,3,0,0,0,1],"focused":false,"worn":false,"resumed":true,"recentre":[0,0,1,0,1,0,0],)"
        R"("left":{"active":false,"tracked":false,"data_source":"controller","aim":[0,1,0,0,0,0,1],)"
        R"("system_gesture":true,"menu_pressed":true,"label":"a \"b\"\n",)"
        R"("device":{"active":true,"profile":"/interaction_profiles/a/b","grip":[null,null,null,0,0,0,1],)"
        R"("aim":[0,0,2,0,0,0,1],"position_tracked":false,"inputs":{"\"":0.5,"a/click":true,"trigger/value":1}}},)"
        R"("right":{"active":false,"tracked":false}})"
        "\n";
    EXPECT_EQ(line_of(read(kHeaderLine + line).at(0)), line);
}

TEST_F(TraceFile, AbsentKeysTakeTheirDefaultsAndUnknownOnesAreIgnored) {
    trace::Frame frame;
    frame.hands[kRight].active = true;
    std::string line = line_of(frame);
    const std::string stated = R"("active":true,"tracked":false)";
    line.replace(line.find(stated), stated.size(), R"("active":true,"new":[{}],"controller":7)");
    const auto frames = read(kHeaderLine + line + R"({"t":1,"left":null,"right":{"tracked":true}})");
    EXPECT_TRUE(frames.at(0).hands[kRight].tracked);
    EXPECT_TRUE(frames.at(1).focused && frames[1].worn && !frames[1].head);
    EXPECT_FALSE(frames[1].hands[kLeft].active || frames[1].hands[kRight].tracked);
}

TEST_F(TraceFile, AByteOrderMarkCrlfAndBlankLinesChangeNothing) {
    const std::string header = kHeaderLine.substr(0, kHeaderLine.size() - 1);
    for (const std::string start : {"\xEF\xBB\xBF", "\xEF\xBB\xBF\r\n", "\n \t\n"}) {
        for (const std::string end : {"", "\r\n", "\r\n\r\n  "}) {
            const auto frames = read((start + header).append("\r\n\r\n{\"t\":0}\r\n {\"t\":7}").append(end));
            ASSERT_EQ(frames.size(), 2U);
            EXPECT_EQ(frames[1].t, Time(7));
        }
    }
}

TEST_F(TraceFile, ALastLineCutAnywhereIsLeftOutWithAWarning) {
    const std::string line = R"({"t":12,"head":[-1.5e-3,2,3,0,0,0,1],"left":{"active":false,"label":"é\n"}})";
    for (std::size_t length = 1; length < line.size(); ++length) {
        for (const std::string& tail : {std::string(), std::string(9, '\0')}) {
            trace::Reader reader(sandbox.write(
                "a.jsonl",
                std::string(kHeaderLine).append("{\"t\":0}\n").append(line, 0, length).append(tail)));
            EXPECT_TRUE(reader.next());
            EXPECT_FALSE(reader.next());
            EXPECT_THAT(reader.warning().value_or(""), HasSubstr("a.jsonl:3: the last line is cut short"))
                << length;
        }
    }
    EXPECT_THAT(error_of(kHeaderLine + "{\"t\":0\n{\"t\":1}\n"), HasSubstr("a.jsonl:2: not JSON"));
    EXPECT_THAT(error_of(kHeaderLine + "{\"t\":0,}"), HasSubstr("a.jsonl:2: not JSON at column 8"));
}

TEST_F(TraceFile, ABadFrameIsNamedByLineAndKey) {
    trace::Frame frame{Time(9)};
    frame.hands[kLeft].active = true;
    std::string bad_joint = line_of(frame);
    bad_joint.replace(bad_joint.find("[[0,"), 3, R"([["x")");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{}", R"("t": expected a whole number)"},
        {R"({"t":1.5})", "found 1.5"},
        {R"({"t":-1})", "found -1"},
        {R"({"t":18446744073709551615})", R"("t": expected)"},
        {R"({"t":5})", "a time after the previous frame's 5"},
        {"[]", "expected an object"},
        {R"({"t":9,"head":[1,2,3]})", R"("head": expected a pose of 7 numbers, found a list of 3)"},
        {R"({"t":9,"head":[1e999]})", "number overflow"},
        {R"({"t":9,"left":true})", R"("left": expected an object)"},
        {R"({"t":9,"left":{"active":1}})", R"("left.active": expected true or false)"},
        {R"({"t":9,"right":{"active":true}})", R"("right.joints": expected the 26 joints)"},
        {bad_joint, R"("left.joints[0][0]": expected a number or null, found "x")"},
        {R"({"t":9,"left":{"data_source":"\u001b"}})", R"(found "\u001b")"},
        {R"({"t":9,"left":{"device":{"profile":"touch"}}})", "left.device.profile"},
        {R"({"t":9,"left":{"device":{"inputs":{"a\n":"on"}}}})", R"(left.device.inputs.a\x0a)"},
        {R"({"t":9,"recentre":[0,0,0,0,0,0,0]})", "unit quaternion"},
        {std::string(200'000, '[') + std::string(200'000, ']'), "expected an object"},
        {std::string(trace::kLongestLineBytes + 1, ' '), "longer than the limit of 1048576 bytes"},
    };
    for (const auto& [line, problem] : cases) {
        EXPECT_THAT(error_of((kHeaderLine + "\n{\"t\":5}\n").append(line) + "\n"),
                    AllOf(HasSubstr("a.jsonl:4: "), HasSubstr(problem)));
    }
}

TEST_F(TraceFile, OnlyAKnownHeaderOpens) {
    EXPECT_THAT(error_of("\n"), HasSubstr("a.jsonl: is empty"));
    EXPECT_THAT(error_of("t,x,y\n"), HasSubstr("a.jsonl:1: expected a hand trace's header"));
    EXPECT_THAT(error_of("\xFF\xFE{"), HasSubstr("UTF-8"));
    EXPECT_THAT(error_of(R"({"t":0})"), HasSubstr(R"("format": expected "hand-trace")"));
    EXPECT_THAT(error_of(R"({"format":"hand-trace"})"), HasSubstr(R"("version": expected)"));
    EXPECT_THAT(error_of(R"({"format":"hand-trace","version":2})"),
                AllOf(HasSubstr("of version 2"), HasSubstr("update")));
    EXPECT_THROW(trace::Reader(sandbox.folder() / "absent"), trace::Error);
    EXPECT_THROW(trace::Reader(sandbox.folder()), trace::Error);
}

}  // namespace
}  // namespace barehand::test
