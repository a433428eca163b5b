package dreamlog.ops.demo;

import dreamlog.pipeline.night.Judge;

final class StandIn {
    private StandIn() {}

    static Judge judge() {
        throw new IllegalStateException("The demo's judge is off");
    }
}
