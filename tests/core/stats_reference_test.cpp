// The statistics against R's answers.
#include <cmath>
#include <functional>

#include "core/src/stats/distributions.hpp"
#include "core/src/stats/fieller.hpp"
#include "core/src/stats/holm.hpp"
#include "core/src/stats/sign_test.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::stats {
namespace {

using runner::numbers;

void expect_close(const Value& got, const Value& want, double tolerance) {
  if (want.is_list()) {
    ASSERT_EQ(got.items().size(), want.list().size());
    for (std::size_t i = 0; i < want.list().size(); ++i) expect_close(got.list()[i], want.list()[i], tolerance);
  } else if (want.is_number() && got.is_number()) {
    EXPECT_NEAR(got.number(), want.number(), want.number() == 0 ? 1e-12 : tolerance * std::abs(want.number()));
  } else {
    EXPECT_EQ(got, want);
  }
}

/// Every field that `compute` returns must match the expected one.
void check_vectors(const std::string& kind, const std::function<Record(const Value&)>& compute) {
  SKIP_WITHOUT_REFERENCE();
  const List cases = runner::json_lines(runner::text_of(runner::reference_path("stats/vectors/" + kind + ".jsonl")));
  ASSERT_GE(cases.size(), 8);
  for (const Value& vector : cases) {
    for (const auto& [key, got] : compute(vector["input"])) {
      SCOPED_TRACE(vector["id"].text() + " " + key);
      expect_close(got, vector["expect"][key], vector["rtol"].number());
    }
  }
}

Record t_test_fields(const Value& input, Pairing pairing) {
  const Difference test = t_test(numbers(input["x"]), numbers(input["y"]), pairing);
  if (!test.varies()) return {{"degenerate", true}, {"diff", test.estimate}};
  const Interval interval = test.interval(input["conf"].number());
  return {{"diff", test.estimate},         {"se", test.standard_error}, {"t", test.t()},
          {"df", test.degrees_of_freedom}, {"p", test.p_value()},       {"ci", List{interval.low, interval.high}}};
}

TEST(StatsReference, Describe) {
  check_vectors("describe", [](const Value& input) -> Record {
    const std::vector<double> x = numbers(input["x"]);
    return {{"mean", mean(x)},
            {"sd", standard_deviation(x)},
            {"median", quantile(x, 0.5)},
            {"q10", quantile(x, 0.1)},
            {"q99", quantile(x, 0.99)}};
  });
}

TEST(StatsReference, PairedTest) {
  check_vectors("paired", [](const Value& input) { return t_test_fields(input, Pairing::paired); });
}

TEST(StatsReference, WelchTest) {
  check_vectors("welch", [](const Value& input) { return t_test_fields(input, Pairing::welch); });
}

TEST(StatsReference, Gate) {
  check_vectors("gate", [](const Value& input) -> Record {
    const Margin margin{input["rel"].number(), input["abs"].number()};
    const Evidence evidence =
        test_equivalence(numbers(input["x"]), numbers(input["y"]), Pairing::paired, margin).evidence;
    return {{"p_pass", evidence.p_pass}, {"p_fail", evidence.p_fail}};
  });
}

TEST(StatsReference, TwoOneSidedTests) {
  check_vectors("tost", [](const Value& input) -> Record {
    // Bounds that are not symmetric become so when x is shifted.
    const double centre = (input["low"].number() + input["high"].number()) / 2;
    std::vector<double> x = numbers(input["x"]);
    for (double& value : x) value -= centre;
    const Pairing pairing = input["paired"].boolean() ? Pairing::paired : Pairing::welch;
    const Margin margin{0, input["high"].number() - centre};
    return {{"p", test_equivalence(x, numbers(input["y"]), pairing, margin).without_skew_correction.p_pass}};
  });
}

TEST(StatsReference, Fieller) {
  check_vectors("fieller", [](const Value& input) -> Record {
    const auto interval =
        ratio_interval(numbers(input["x"]), numbers(input["y"]), Pairing::paired, input["conf"].number());
    return {{"bounded", interval.has_value()}, {"ci", interval ? Value(List{interval->low, interval->high}) : Value()}};
  });
}

TEST(StatsReference, Holm) {
  check_vectors("holm",
                [](const Value& input) -> Record { return {{"adjusted", to_list(holm_adjust(numbers(input["p"])))}}; });
}

TEST(StatsReference, TailOfT) {
  check_vectors("t_tail", [](const Value& input) -> Record {
    return {{"upper", t_upper_tail(input["t"].number(), input["df"].number())}};
  });
}

TEST(StatsReference, SignTest) {
  check_vectors("timing_sign", [](const Value& input) -> Record {
    const SignTest test = sign_test(numbers(input["x"]), numbers(input["y"]), 1 + input["rel"].number());
    return {{"below", test.below},
            {"above", test.above},
            {"median_ratio", test.median_ratio},
            {"p_pass", test.evidence.p_pass},
            {"p_fail", test.evidence.p_fail}};
  });
}

}  // namespace
}  // namespace lodbench::stats
