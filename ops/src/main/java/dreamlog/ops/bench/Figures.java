package dreamlog.ops.bench;

/** Takes each result as soon as it is measured. */
interface Figures {
    void add(String what, double value, String unit);

    default void add(String what, Child.Cost cost) {
        add(what, cost.seconds(), "s");
        add(what + ", peak memory", (double) cost.megabytes(), "MB");
    }
}
