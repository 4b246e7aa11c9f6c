/** The normal quantile of a two-sided 95% interval. */
const Z_95 = 1.959964;

export interface PassCount {
  passed: number;
  runs: number;
}

export interface PassRate {
  rate: number;
  low: number;
  high: number;
}

/**
 * Returns the mean per-case pass rate with its 95% Wilson interval. Repeats of a case are correlated, so the effective
 * sample size shrinks when the variance between cases exceeds the binomial variance.
 */
export function computePassRate(cases: PassCount[]): PassRate {
  const rates = cases.map(({ passed, runs }) => passed / runs);
  const rate = mean(rates);
  const independentSampleSize = cases.length ** 2 / sum(cases.map(({ runs }) => 1 / runs));
  const variance = sum(rates.map((caseRate) => (caseRate - rate) ** 2)) / cases.length ** 2;
  const effectiveSampleSize =
    variance > 1e-12 ? Math.min(independentSampleSize, (rate * (1 - rate)) / variance) : independentSampleSize;
  const margin = Z_95 * Math.sqrt(effectiveSampleSize * rate * (1 - rate) + Z_95 ** 2 / 4);
  const computeBound = (sign: number): number =>
    (effectiveSampleSize * rate + Z_95 ** 2 / 2 + sign * margin) / (effectiveSampleSize + Z_95 ** 2);
  return { rate, low: rate === 0 ? 0 : computeBound(-1), high: rate === 1 ? 1 : computeBound(1) };
}

/** Returns the number of all-passing runs at which the interval's lower bound reaches `minPassRate`. */
export function computeMinRunCount(minPassRate: number): number {
  return Math.ceil((Z_95 ** 2 * minPassRate) / (1 - minPassRate));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}
