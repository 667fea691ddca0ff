import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Counts slowly up to its first argument. The job's name is made of the others, to show how they arrived. */
public final class Count {
    private Count() {}

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
        environment
                .fromSequence(1, Long.parseLong(arguments[0]))
                .filter(number -> {
                    Thread.sleep(50);
                    return false;
                })
                .print();
        environment.execute(String.join("|", arguments));
    }
}
