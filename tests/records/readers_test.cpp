// Reading tables of records from files: each format, the choice of rows, and damage.
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/support/text/table.hpp"
#include "runners/formats/records/read_records.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::IsEmpty;
using testing::IsNan;
using testing::Pointwise;

class RecordReaders : public Product {
 protected:
  using Wanted = std::optional<std::set<std::string>>;

  static Wanted only(const std::string& name) { return std::set{name}; }

  static RecordsFile read_path(const std::string& file, const Wanted& wanted = {}, const RowSelection& rows = {}) {
    Problems problems;
    std::optional<RecordsFile> records = read_records(file, wanted, rows, problems);
    if (!records) throw std::runtime_error(problems.listed().at(0).text());
    EXPECT_EQ(kind_of_records(file), records->kind);
    return std::move(*records);
  }

  RecordsFile read(std::string_view content, const Wanted& wanted = {}, const RowSelection& rows = {}) {
    return read_path(write("table", content), wanted, rows);
  }

  /// The place and the message.
  std::string refusal(std::string_view content, const Wanted& wanted = {}, const RowSelection& rows = {}) {
    Problems problems;
    if (read_records(write("table", content), wanted, rows, problems)) return "it was read";
    const Problem& problem = problems.listed().at(0);
    EXPECT_EQ(problem.file, path("table"));
    return problem.place + ": " + problem.message;
  }

  RecordsKind kind(std::string_view content) { return kind_of_records(write("table", content)); }

  std::string gzipped(std::string_view content) {
    gzFile file = gzopen(path("packed").c_str(), "wb1");
    gzwrite(file, content.data(), static_cast<unsigned>(content.size()));
    gzclose(file);
    return text_of(path("packed"));
  }

  static const RecordColumn& column(const RecordsFile& file, std::string_view name) {
    const RecordColumn* found = find_named(file.table.columns, name);
    if (found == nullptr) throw std::runtime_error(fmt::format("no column {}", name));
    EXPECT_EQ(found->values.size(), file.table.rows());
    return *found;
  }

  static std::vector<double> values(const RecordsFile& file, std::string_view name) {
    EXPECT_FALSE(column(file, name).is_text()) << name;
    return column(file, name).values;
  }

  static Words texts(const RecordsFile& file, std::string_view name) {
    const RecordColumn& found = column(file, name);
    Words cells;
    for (const double value : found.values)
      cells.push_back(std::isnan(value) ? "" : found.labels.at(static_cast<std::size_t>(value)));
    return cells;
  }

  static auto about(const std::vector<double>& expected) { return Pointwise(DoubleNear(1e-9), expected); }

  static std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
  }

  static constexpr std::string_view presents =
      "Application,ProcessID,SwapChainAddress,Dropped,TimeInSeconds,MsBetweenPresents\n"
      "game.exe,7,0x00A0,0,5.010,10.00\n"
      "game.exe,7,0x00A0,1,5.030,20.00\n"
      "game.exe,7,0x00A0,0,5.060,30.00\n";
  static constexpr std::string_view three_chains =
      "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n"
      "my game.exe,7,0x0A,10\ndwm.exe,2,0x0B,16\nmy game.exe,7,0x0A,11\ndwm.exe,2,0x0C,17\nmy game.exe,7,0x0A,12\n";
  static constexpr std::string_view two_runs = R"({"Hash": "x", "Info": {"GameName": "g"}, "Runs": [
      {"CaptureData": {"TimeInSeconds": [0, 0.02], "MsBetweenPresents": [10, 20.0], "Dropped": [false, true],
                       "PcLatency": ["NaN", 4], "Unmeasured": []}, "SensorData2": {"Load": {"Values": [1]}}},
      {"CaptureData": {"MsBetweenPresents": [30], "TimeInSeconds": [0], "Dropped": [false]}}]})";
  static constexpr std::string_view unreal_frames = "EVENTS,FrameTime,GPUTime\n,10,5\nload \"map,20,6,3\n,30,7,4\n";
  static constexpr std::string_view unreal_trailer =
      "EVENTS,FrameTime,GPUTime,Late/Count\n"
      "[HasHeaderRowAtEnd],1,[platform],Linux,[commandline],\" -user=\"secret,[loginid],secret\n";
  static constexpr std::string_view trips = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- <summary> -->
<tripinfos>
  <tripinfo id="1.1" departDelay="0.50" arrival="30.00" duration="20.00"><emissions CO2_abs="9"/></tripinfo>
  <personinfo id="p"><walk duration="99"/></personinfo>
  <tripinfo id="1.10" departDelay="00:00:02" arrival="-1.00" duration="1:00:01:00.50"/>
</tripinfos>
)";
};

TEST_F(RecordReaders, ACaptureGetsItsFrameTimeAndAClockThatStartsAtZero) {
  const RecordsFile file = read(presents);
  EXPECT_EQ(file.format, "PresentMon");
  EXPECT_EQ(file.kind, RecordsKind::capture);
  EXPECT_THAT(values(file, "frame_ms"), ElementsAre(10, 20, 30));
  EXPECT_THAT(values(file, "time_s"), about({0, 0.02, 0.05}));
  EXPECT_THAT(texts(file, "Application"), testing::Each("game.exe"));
  EXPECT_THAT(file.notes, IsEmpty());
}

TEST_F(RecordReaders, OnlyWantedColumnsAreKeptButAllAreNamed) {
  const RecordsFile file = read(presents, std::set<std::string>{"dropped", "time_s", "absent"});
  EXPECT_THAT(names_of(file.table.columns), ElementsAre("Dropped", "time_s"));
  EXPECT_THAT(file.all_columns, ElementsAre("Application", "ProcessID", "SwapChainAddress", "Dropped", "TimeInSeconds",
                                            "MsBetweenPresents", "frame_ms", "time_s"));
  EXPECT_EQ(read(presents, std::set<std::string>()).table.rows(), 3);
}

TEST_F(RecordReaders, LaterPresentMonsTimeAFrameFromItsStartToTheNext) {
  const RecordsFile sum =
      read("SwapChainAddress,CPUStartQPC,CPUBusy,CPUWait\n0x1,900,8,2\n0x1,1900,15,5\n0x1,3900,1,1\n");
  EXPECT_THAT(values(sum, "frame_ms"), ElementsAre(10, 20, 2));
  EXPECT_THAT(values(sum, "time_s"), about({0, 0.01, 0.03}));
  const RecordsFile own = read(
      "\xef\xbb\xbfSwapChainAddress,CPUStartTime,FrameTime,CPUBusy,CPUWait\n"
      "0x1,100,10,1,1\n0x1,150,NA,1,1\n");
  EXPECT_THAT(values(own, "frame_ms"), ElementsAre(10, IsNan()));
  EXPECT_THAT(values(own, "time_s"), about({0, 0.05}));
}

TEST_F(RecordReaders, AClockOfDatesGivesWayToTheFrameTimes) {
  EXPECT_THAT(
      values(read("TimeInSeconds,msBetweenPresents\n2020-1-1 10:00:00.1,10\n2020-1-1 10:00:00.2,20\n"), "time_s"),
      about({0, 0.02}));
}

TEST_F(RecordReaders, OcatFillsItsHardwareOnlyInTheFirstRow) {
  const RecordsFile file = read("Application,MsBetweenPresents,Motherboard,GPU\ng,10,\"A, Inc.\",B, Ltd\ng,20\n");
  EXPECT_EQ(file.format, "OCAT");
  EXPECT_THAT(values(file, "frame_ms"), ElementsAre(10, 20));
  EXPECT_THAT(texts(file, "Motherboard"), ElementsAre("A, Inc.", ""));
}

TEST_F(RecordReaders, FrameViewHasPaddedNumbersAndSaysWhenFramesAreGenerated) {
  const RecordsFile file = read(
      "Application,GPU,CPU,Resolution,MsBetweenPresents,Frame Gen Multiplier,Temp(C)\n"
      "g,a,b  ,8x6,0.2,2, 65\ng,a,b  ,8x6,16,2,NA\n");
  EXPECT_EQ(file.format, "FrameView");
  EXPECT_THAT(values(file, "Temp(C)"), ElementsAre(65, IsNan()));
  EXPECT_THAT(file.notes, ElementsAre(HasSubstr("MsBetweenDisplayChange")));
}

TEST_F(RecordReaders, CapFrameXsCsvHasAPreamble) {
  const RecordsFile file = read(fmt::format("//GameName=g\n//Comment=\"1,2\n{}", presents));
  EXPECT_EQ(file.format, "CapFrameX");
  EXPECT_THAT(values(file, "frame_ms"), ElementsAre(10, 20, 30));
}

TEST_F(RecordReaders, CapFrameXsRunsAreJoinedUnlessOneIsSelected) {
  const RecordsFile file = read(two_runs);
  EXPECT_THAT(values(file, "frame_ms"), ElementsAre(10, 20, 30));
  EXPECT_THAT(values(file, "time_s"), about({0, 0.02, 0.05}));
  EXPECT_THAT(values(file, "Dropped"), ElementsAre(0, 1, 0));
  EXPECT_THAT(values(file, "PcLatency"), ElementsAre(IsNan(), 4, IsNan()));
  EXPECT_THAT(file.notes, ElementsAre(HasSubstr("2 runs")));
  const RecordsFile second = read(two_runs, only("frame_ms"), {.where = {{"Run", "2"}}});
  EXPECT_THAT(values(second, "frame_ms"), ElementsAre(30));
  EXPECT_THAT(second.notes, IsEmpty());
  EXPECT_THAT(refusal(R"({"Runs": [{"CaptureData": {"TimeInSeconds": [0, 1], "MsBetweenPresents": [1]}}]})"),
              HasSubstr("Runs[0].CaptureData.MsBetweenPresents: it has 1 value, but the run has 2 frames"));
}

TEST_F(RecordReaders, MangoHudsUnitAndSamplingAreToldFromItsRows) {
  const std::string head =
      "v1\n0.7\n---SYSTEM INFO---\nos,cpu,gpu\nLinux,\"X,Y\n---FRAME METRICS---\n"
      "fps,frametime,cpu_load,gpu_load,elapsed\n";
  const RecordsFile frames = read(head + "100,10,1,1,10000000\n50,20,1,1,30000000\n");
  EXPECT_EQ(frames.format, "MangoHud");
  EXPECT_THAT(values(frames, "frame_ms"), ElementsAre(10, 20));
  EXPECT_THAT(values(frames, "time_s"), about({0, 0.02}));
  EXPECT_THAT(frames.notes, IsEmpty());
  const RecordsFile samples = read(head + "100,10000,1,1,100000000\n50,20000,1,1,200000000\n");
  EXPECT_THAT(values(samples, "frame_ms"), ElementsAre(10, 20));
  EXPECT_THAT(samples.notes, ElementsAre(HasSubstr("microseconds"), HasSubstr("about every 100 ms")));
  EXPECT_THAT(refusal(head + "1,1,1,1,1\n"), HasSubstr("row 8: fps times frametime"));
}

TEST_F(RecordReaders, UnrealsLastHeaderNamesTheCountersThatCameLate) {
  const RecordsFile file = read(fmt::format("{}{}", unreal_frames, unreal_trailer));
  EXPECT_THAT(values(file, "frame_ms"), ElementsAre(10, 20, 30));
  EXPECT_THAT(values(file, "time_s"), about({0, 0.01, 0.03}));
  EXPECT_THAT(values(file, "Late/Count"), ElementsAre(0, 3, 4));
  EXPECT_THAT(texts(file, "EVENTS"), ElementsAre("", "load \"map", ""));
  EXPECT_THAT(joined(file.notes, "") + joined(file.all_columns, ""), Not(HasSubstr("secret")));
  EXPECT_EQ(read("EVENTS,FrameTime\n,10\n[Platform],Linux,[Commandline],secret").table.rows(), 1);
  EXPECT_THAT(refusal(unreal_frames), AllOf(HasSubstr("row 4: "), HasSubstr("cut short")));
}

TEST_F(RecordReaders, SumosTripsGetTheirWholeJourney) {
  const RecordsFile file = read(trips);
  EXPECT_EQ(file.kind, RecordsKind::tool);
  EXPECT_THAT(texts(file, "id"), ElementsAre("1.1", "1.10"));
  EXPECT_THAT(values(file, "journey_s"), ElementsAre(20.5, 86462.5));
  EXPECT_THAT(values(file, "arrival"), ElementsAre(30, IsNan()));
  EXPECT_THAT(values(file, "emissions_CO2_abs"), ElementsAre(9, IsNan()));
  EXPECT_THAT(file.notes, ElementsAre(HasSubstr("1 vehicle had not arrived"), HasSubstr("1 trip of persons")));
}

TEST_F(RecordReaders, SumosEdgesAndLanesGetTheirInterval) {
  const RecordsFile edges = read(R"(<meandata>
      <interval begin="0" end="60" id="i"><edge id="1" entered="0"/><edge id="2" entered="3" speed="8"/></interval>
      <interval begin="60" end="90" id="i"><edge id="1" entered="5" speed="9"/></interval></meandata>)");
  EXPECT_THAT(values(edges, "begin"), ElementsAre(0, 0, 60));
  EXPECT_THAT(values(edges, "end"), ElementsAre(60, 60, 90));
  EXPECT_THAT(texts(edges, "id"), ElementsAre("1", "2", "1"));
  EXPECT_THAT(values(edges, "speed"), ElementsAre(IsNan(), 8, 9));
  const RecordsFile lanes = read(
      R"(<meandata><interval begin="0" end="9"><edge id="a"><lane id="a_0" left="1"/></edge></interval></meandata>)");
  EXPECT_THAT(texts(lanes, "edge"), ElementsAre("a"));
}

TEST_F(RecordReaders, SumosSummaryHasNoMeanBeforeTheFirstArrival) {
  EXPECT_THAT(
      values(read(R"(<summary><step meanTravelTime="-1.00"/><step meanTravelTime="7"/></summary>)"), "meanTravelTime"),
      ElementsAre(IsNan(), 7));
}

TEST_F(RecordReaders, JsonLinesMayBringKeysLate) {
  const RecordsFile file = read(
      "{\"t\": 1.5, \"at\": [1]}\r\n\r\n{\"T\": null, \"zone\": \"a\", \"ok\": true}\r\n{\"t\": NaN, \"ok\": false}");
  EXPECT_EQ(file.format, "JSON Lines");
  EXPECT_THAT(values(file, "t"), ElementsAre(1.5, IsNan(), IsNan()));
  EXPECT_THAT(texts(file, "zone"), ElementsAre("", "a", ""));
  EXPECT_THAT(values(file, "ok"), ElementsAre(IsNan(), 1, 0));
  EXPECT_THAT(file.notes, ElementsAre(HasSubstr("left out: at")));
}

TEST_F(RecordReaders, ACsvIsReadAsPeopleSaveIt) {
  const std::vector<std::string_view> ways{"zone,t\nà,1234.5\nb,NA\nb,2\n",
                                           "zone;t\r\nà;1.234,5\r\nb;\r\n;\r\nb;2\r\n\x1a",
                                           "zone\tt\rà\t1234,5\rb\t#N/A\rb\t2",
                                           "\"My\ntrips\"\n\nzone,t\n\"à\" , \"1,234.5\"\nb\nb,2,,\n",
                                           "```csv\nzone,t\n,-\nà,1234.5\nb,NA\nb,2\n```\n",
                                           "# by hand\nzone|t\n\xe0|1234.5\nb|nan\nb|+2\n"};
  for (const std::string_view way : ways) {
    SCOPED_TRACE(way);
    const RecordsFile file = read(way);
    EXPECT_EQ(file.kind, RecordsKind::plain);
    EXPECT_THAT(texts(file, "zone"), ElementsAre("à", "b", "b"));
    EXPECT_THAT(values(file, "t"), ElementsAre(1234.5, IsNan(), 2));
  }
  EXPECT_THAT(values(read("t\n1.5\n2"), "t"), ElementsAre(1.5, 2));
  EXPECT_THAT(values(read("t,u\n500 ms,1\n2 s,1\n"), "t"), ElementsAre(0.5, 2));
}

TEST_F(RecordReaders, CellsAreSplitAsTheReaderOfSmallTablesSplitsThem) {
  const std::string text = "n,name\n1, a b \n2,\"c,\"\"d\"\"\ne\"\n3,5\" disk\n4,\"big\" map\n5,'=f\n";
  Problems problems;
  const CsvTable table = read_table(text, "", problems).value();
  Words expected(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) expected[row] = table.at(row, 1);
  EXPECT_EQ(texts(read(text), "name"), expected);
}

TEST_F(RecordReaders, Utf16IsReadAcrossBlocks) {
  // A row has an odd number of units, so some block ends within a pair of surrogates.
  std::u16string wide = u"\ufeffn,name\n";
  for (int row = 0; row < 2000; ++row) {
    wide += u"1,";
    for (int letter = 0; letter < 50; ++letter) wide += u"\U0001f600";
    wide += u"\n";
  }
  for (const bool is_big_endian : {false, true}) {
    std::string bytes;
    for (const char16_t unit : wide) {
      bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit);
      bytes += static_cast<char>(is_big_endian ? unit : unit >> 8U);
    }
    const RecordsFile file = read(bytes);
    EXPECT_EQ(file.table.rows(), 2000);
    EXPECT_THAT(column(file, "name").labels, ElementsAre(repeated("\U0001f600", 50)));
  }
}

TEST_F(RecordReaders, ADecimalMarkIsNeverGuessed) {
  EXPECT_THAT(refusal("a;t\n1;1.234\n"), HasSubstr("row 2, column \"t\": \"1.234\" may have a decimal mark"));
  EXPECT_THAT(refusal("a;t\n" + repeated("1;1,5\n", 1500) + "1;2.5\n"), HasSubstr("row 1502, column \"t\""));
  EXPECT_EQ(values(read("a;t\n" + repeated("1;1\n", 1500) + "1;2.5\n"), "t").back(), 2.5);
}

TEST_F(RecordReaders, AStrayWordAmongNumbersIsNamed) {
  const std::string_view text = "a,t\n1,1.5\n\n1,oops\n1,2.5\n";
  EXPECT_THAT(refusal(text, only("t")), HasSubstr("row 4, column \"t\": \"oops\" is not a finite number"));
  EXPECT_THAT(read(text).notes, ElementsAre(HasSubstr("\"oops\" in row 4")));
  EXPECT_THAT(read(text, only("a")).notes, IsEmpty());
  EXPECT_THAT(refusal(fmt::format("{}game.exe,7,0x00A0,0,5.1,inf\n", presents)),
              HasSubstr("row 5, column \"MsBetweenPresents\""));
  EXPECT_THAT(texts(read("road,t\n12,1\n7b,1\n12,1\n-3#1,1\n", only("road")), "road"),
              ElementsAre("12", "7b", "12", "-3#1"));
}

TEST_F(RecordReaders, EveryFormatMayBeGzipped) {
  const std::string unreal = fmt::format("{}{}", unreal_frames, unreal_trailer);
  for (const std::string_view text :
       std::vector<std::string_view>{presents, two_runs, trips, unreal, "a,b\n1,2\n", "{\"a\": 1}\n"}) {
    const RecordsFile plain = read(text);
    const RecordsFile packed = read(gzipped(text));
    EXPECT_EQ(packed.format, plain.format);
    EXPECT_EQ(packed.table.rows(), plain.table.rows());
  }
}

TEST_F(RecordReaders, ALongCaptureLosesNoRowBetweenBlocks) {
  std::string text = "Application,MsBetweenPresents\r\n";
  std::vector<double> expected(40'000);
  std::iota(expected.begin(), expected.end(), 1);
  for (const double time : expected) text += fmt::format("a game with a fairly long name.exe,{}\r\n", time);
  EXPECT_EQ(values(read(text), "frame_ms"), expected);
  EXPECT_EQ(values(read(gzipped(text)), "frame_ms"), expected);
}

TEST_F(RecordReaders, SummariesAreNoCapturesAndOtherFilesNoTables) {
  EXPECT_EQ(kind("0.1% Min FPS,1% Min FPS,Average FPS,GPU Load\n40.1,50.2,60.0,90\n"), RecordsKind::plain);
  EXPECT_EQ(kind("File,Application Name,Average FPS (Application),Motherboard\na.csv,g,60,b\n"), RecordsKind::plain);
  EXPECT_EQ(kind("Application,GPU,CPU,Resolution,Avg FPS\ng,a,b,8x6,60\n"), RecordsKind::plain);
  EXPECT_EQ(kind("seed,FrameTime\n1,16\n"), RecordsKind::plain);
  EXPECT_EQ(kind("metric,value\nMsBetweenPresents,16\n"), RecordsKind::plain);
  for (const std::string_view text : {"", "not a capture", "# Notes\n| a | b |\n|---|---|\n| 1 | 2 |\n", "<net/>",
                                      "{\"benchmarks\": [1]}", "{\n\"a\": 1\n}", "[{\"a\": 1, \"b\": 2}]"})
    EXPECT_EQ(kind(text), RecordsKind::unknown) << text;
  EXPECT_EQ(kind(std::string_view("\x89PNG\r\n\x1a\n\0\0", 10)), RecordsKind::unknown);
  EXPECT_EQ(kind_of_records(path("absent")), RecordsKind::unknown);
}

TEST_F(RecordReaders, SeveralSwapChainsAreListedWithTheWhereThatSelectsEach) {
  EXPECT_THAT(
      refusal(three_chains, {}, {.is_from_flags = true}),
      AllOf(HasSubstr("3 processes or swap chains"), HasSubstr("--where 'Application=my game.exe' for 3 frames"),
            HasSubstr("--where SwapChainAddress=0x0C for 1 frame of dwm.exe")));
  EXPECT_THAT(refusal(three_chains, {}, {.where = {{"ProcessID", "2"}}}),
              AllOf(HasSubstr(R"("where": {"ProcessID": "2", "SwapChainAddress": "0x0B"})"), Not(HasSubstr("game"))));
}

TEST_F(RecordReaders, WhereMatchesTextOrNumberAndSkipComesAfterIt) {
  const auto frames = [this](const RowSelection& rows) { return values(read(three_chains, {}, rows), "frame_ms"); };
  EXPECT_THAT(frames({.where = {{"application", "my game.exe"}}, .skip = 1}), ElementsAre(11, 12));
  EXPECT_THAT(frames({.where = {{"SWAPCHAINADDRESS", "0xb"}}}), ElementsAre(16));
  EXPECT_THAT(frames({.where = {{"ProcessID", "7.0"}}}), ElementsAre(10, 11, 12));
  EXPECT_THAT(values(read(presents, {}, {.skip = 1}), "time_s"), about({0, 0.03}));
  EXPECT_THAT(values(read(presents, {}, {.where = {{"Dropped", "false"}}}), "time_s"), about({0, 0.05}));
}

TEST_F(RecordReaders, ASelectionOfNothingSaysWhatThereIs) {
  EXPECT_THAT(refusal(three_chains, {}, {.where = {{"Aplication", "x"}}}), HasSubstr("did you mean \"Application\"?"));
  EXPECT_THAT(refusal(trips, {}, {.where = {{"arival", "1"}}}), HasSubstr("did you mean \"arrival\"?"));
  EXPECT_THAT(refusal(three_chains, {}, {.where = {{"Application", "x"}}}), HasSubstr("has dwm.exe, my game.exe"));
  EXPECT_THAT(refusal(three_chains, {}, {.where = {{"Application", "dwm.exe"}, {"ProcessID", "7"}}}),
              HasSubstr("never in the same row"));
  EXPECT_THAT(refusal(presents, {}, {.skip = 3, .is_from_flags = true}),
              HasSubstr("--skip 3 leaves none of its 3 rows"));
}

TEST_F(RecordReaders, AFileThatIsCutShortIsRefusedWithThePlace) {
  const auto is_cut_at = [](const std::string& place) { return AllOf(HasSubstr(place), HasSubstr("cut short")); };
  for (std::size_t lost = 2; lost < 32; ++lost)
    EXPECT_THAT(refusal(presents.substr(0, presents.size() - lost)), is_cut_at("row 4: ")) << lost;
  EXPECT_THAT(read(presents.substr(0, presents.size() - 1)).notes, ElementsAre(HasSubstr("row 4 has no line end")));
  EXPECT_THAT(refusal(fmt::format("{}game.exe,7\n", presents)), is_cut_at("row 5: "));
  EXPECT_THAT(refusal("a,b\n1,2\n3,4\n5"), is_cut_at("row 4: "));
  EXPECT_THAT(refusal("{\"a\": 1}\n{\"a\": 2"), is_cut_at("line 2: "));
  EXPECT_THAT(refusal(trips.substr(0, trips.find("</tripinfos>"))), is_cut_at("line 7: "));
  EXPECT_THAT(refusal(two_runs.substr(0, two_runs.find("20.0"))),
              is_cut_at("Runs[0].CaptureData.MsBetweenPresents[1]"));
  for (const std::string_view text : {presents, two_runs, trips}) {
    const std::string packed = gzipped(text);
    for (std::size_t size = 3; size < packed.size(); ++size)
      EXPECT_THAT(refusal(packed.substr(0, size)), HasSubstr("cut short")) << size << " bytes of " << text;
  }
}

TEST_F(RecordReaders, EmptyAndDamagedTablesAreRefused) {
  EXPECT_THAT(refusal(""), HasSubstr("it is empty"));
  EXPECT_THAT(refusal("Application,MsBetweenPresents\n"), HasSubstr("row 1: there are no rows"));
  EXPECT_THAT(refusal("<tripinfos/>"), HasSubstr("no rows"));
  EXPECT_THAT(refusal("Application,MsBetweenPresents\ng,NA\n"), HasSubstr("no frame has a time"));
  EXPECT_THAT(refusal("1,2\n3,4\n"), HasSubstr("no header"));
  EXPECT_THAT(refusal("a,b\n1,2\n1,2\n1,2,5\n"), HasSubstr("row 4: it has 3 cells"));
  EXPECT_THAT(refusal("a,b\n1,2\n1,\"x\n1,2\n"), HasSubstr("line 3: a quote opens"));
  EXPECT_THAT(refusal("a,A\n1,2\n", only("a")), HasSubstr("two columns are called"));
  EXPECT_THAT(refusal("<summary>\n<step a=1/></summary>"), HasSubstr("line 2: not valid XML"));
  EXPECT_THAT(refusal("zone,t\na,1\nb,2\nGrand total,3\n"), HasSubstr("row 4: \"Grand total\" sums up"));
  EXPECT_EQ(refusal("brand,t\nTotal,1\nb,2\nTotal,3\n"), "it was read");
  EXPECT_THAT(refusal("<net/>"), HasSubstr("<net>"));
  EXPECT_THAT(refusal(std::string(presents) + std::string(9, '\0')), HasSubstr("line 5: it holds binary data"));
}

TEST_F(RecordReaders, FilesPastTheLimitsAreRefused) {
  std::string header = "c";
  for (std::size_t index = 0; index < most_record_columns; ++index) header += fmt::format(",c{}", index);
  EXPECT_THAT(refusal(header + "\n1" + repeated(",1", most_record_columns) + "\n", only("c")),
              HasSubstr("more than 10000 columns"));
  EXPECT_THAT(refusal(std::string(presents) + std::string(3U << 20U, 'x')), HasSubstr("line 5: this line is longer"));
  EXPECT_THAT(refusal("<summary><step a=\"" + std::string(4U << 20U, 'x')), HasSubstr("too long"));
}

using RecordReadersReference = RecordReaders;

TEST_F(RecordReadersReference, RealCapturesGiveTheKnownFigures) {
  SKIP_WITHOUT_REFERENCE();
  const Value answers = json(text_of(reference_path("captures/answers.json")));
  ASSERT_GE(answers.record().size(), 7);
  for (const auto& [name, known] : answers.record()) {
    SCOPED_TRACE(name);
    RowSelection rows;
    for (const auto& [heading, cell] : known["where"].record()) rows.where.emplace_back(heading, cell.text());
    const RecordsFile file = read_path(reference_path("captures/" + name).string(), {}, rows);
    std::vector<double> times = values(file, "frame_ms");
    EXPECT_EQ(times, values(file, known["frame_time_column"].text()));
    const auto frames = static_cast<double>(times.size());
    EXPECT_EQ(frames, known["frames"].number());
    EXPECT_NEAR(std::accumulate(times.begin(), times.end(), 0.0) / frames, known["mean_ms"].number(), 1e-9);
    EXPECT_NEAR(std::ranges::max(times), known["max_ms"].number(), 1e-9);
    const auto slow = std::ranges::count_if(times, [](double time) { return time > 16.7; });
    EXPECT_NEAR(static_cast<double>(slow) / frames, known["share_over_16_7_ms"].number(), 1e-12);
  }
}

}  // namespace
}  // namespace lodbench::runner
