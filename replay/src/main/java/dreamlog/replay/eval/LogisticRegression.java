package dreamlog.replay.eval;

import java.util.Arrays;
import java.util.List;

/** Fits a logistic model with a ridge penalty, by Newton's method. */
final class LogisticRegression {
    private static final int STEPS = 25;
    private static final int SWEEPS = 2_000;

    record Sample(List<Double> inputs, boolean right, double weight) {}

    private LogisticRegression() {}

    /** @param penalties for each input, how strongly its weight is drawn to zero; all above zero */
    static double[] fit(List<Sample> samples, double[] penalties) {
        int size = penalties.length;
        double[] weights = new double[size];
        for (int step = 0; step < STEPS; step++) {
            double[] gradient = new double[size];
            double[][] curvature = new double[size][size];
            for (int i = 0; i < size; i++) {
                gradient[i] = -penalties[i] * weights[i];
                curvature[i][i] = penalties[i];
            }
            for (Sample sample : samples) {
                double[] x = sample.inputs().stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray();
                double chance = 1 / (1 + StrictMath.exp(-dot(x, weights)));
                for (int i = 0; i < size; i++) {
                    gradient[i] += sample.weight() * ((sample.right() ? 1 : 0) - chance) * x[i];
                    for (int j = 0; j < size && x[i] != 0; j++) {
                        curvature[i][j] += sample.weight() * chance * (1 - chance) * x[i] * x[j];
                    }
                }
            }
            double[] change = solve(curvature, gradient);
            Arrays.setAll(weights, i -> weights[i] + change[i]);
        }
        return weights;
    }

    /** Gauss-Seidel, which converges because the penalty makes the matrix positive definite. */
    private static double[] solve(double[][] matrix, double[] target) {
        double[] x = new double[target.length];
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int i = 0; i < x.length; i++) {
                x[i] += (target[i] - dot(matrix[i], x)) / matrix[i][i];
            }
        }
        return x;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
