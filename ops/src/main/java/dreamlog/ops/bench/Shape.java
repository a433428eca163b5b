package dreamlog.ops.bench;

/**
 * What a home holds.
 *
 * @param pastes how many of the messages are some 50 KB long
 * @param quoted the share of messages that are replies under a quote
 */
record Shape(int facts, int messages, int days, int pastes, double quoted) {
    static final Shape FAMILY = new Shape(60, 1_500, 60, 0, 0.46);
    static final Shape HEAVY = new Shape(190, 1_600, 60, 300, 0.46);
    static final Shape STORE = new Shape(50_000, 200, 60, 0, 0.46);
    static final Shape YEARS = new Shape(2_000, 1_000_000, 1_825, 0, 0);

    /** What one more day brings. */
    static final Shape DAY = new Shape(3, 25, 1, 0, 0.46);

    Shape times(double scale) {
        return new Shape(
                (int) Math.ceil(facts * scale),
                (int) Math.ceil(messages * scale),
                days,
                (int) (pastes * scale),
                quoted);
    }
}
