// A user's simulator: walkers speed up and cross a field, and arrive at the end of a step. Long steps make them late.
// Usage: simulator SEED STEP_S TRIPS_CSV
#include <algorithm>
#include <fstream>
#include <iostream>
#include <random>
#include <string>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::mt19937_64 random(std::stoull(argv[1]));
  const double step_s = std::stod(argv[2]);
  std::ofstream trips(argv[3]);
  trips << "walker,trip_s\n";

  constexpr int walkers = 50;
  double total_s = 0;
  for (int walker = 0; walker < walkers; ++walker) {
    double left_m = 40 + static_cast<double>(random() % 4000) / 100;
    double speed = 0;
    double trip_s = 0;
    while (left_m > 0) {
      speed = std::min(speed + step_s, 1.4);
      left_m -= speed * step_s;
      trip_s += step_s;
    }
    trips << walker << ',' << trip_s << '\n';
    total_s += trip_s;
  }
  std::cout << "{\"trip_mean_s\": " << total_s / walkers << "}\n";
}
