import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  Legend,
  Line,
  Pie,
  PieChart,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";

type Series = {
  name: string;
  type: "line" | "area" | "bar" | "pie" | "donut";
  values: number[];
  /** One for the series or, in a pie, one for each value. */
  colors: string[];
};

export type ChartData = {
  labels: string[];
  series: Series[];
  axes?: boolean;
  legend?: boolean;
  stacked?: boolean;
  horizontal?: boolean;
};

const tooltip = { background: "Canvas", color: "CanvasText" };
const tick = { fill: "currentColor", fontSize: 12, opacity: 0.7 };

type Props = { chart: ChartData; height: number };

export function Chart({ chart, height }: Props) {
  const { labels, series, axes, legend, stacked, horizontal } = chart;
  const [first] = series;
  const size = { responsive: true, style: { width: "100%", height } };

  if (first.type === "pie" || first.type === "donut") {
    const slices = first.values.map((value, i) => ({
      name: labels[i],
      value,
      fill: first.colors[i % first.colors.length],
    }));
    return (
      <PieChart {...size}>
        <Pie
          data={slices}
          dataKey="value"
          innerRadius={first.type === "donut" ? "70%" : 0}
          outerRadius="100%"
          startAngle={90}
          endAngle={-270}
        />
        <Tooltip contentStyle={tooltip} />
        {legend && <Legend />}
      </PieChart>
    );
  }

  const rows = first.values.map((_, i) => ({
    label: labels[i],
    ...series.map(({ values }) => values[i]),
  }));
  const axis = { hide: !axes, tick, axisLine: false };
  const names = { ...axis, type: "category", dataKey: "label" } as const;
  const amounts = { ...axis, type: "number" } as const;
  return (
    <ComposedChart
      layout={horizontal ? "vertical" : "horizontal"}
      {...size}
      data={rows}
      margin={axes ? undefined : { top: 2, right: 0, bottom: 0, left: 0 }}
    >
      {axes && <CartesianGrid strokeOpacity={0.3} vertical={false} />}
      <XAxis {...(horizontal ? amounts : names)} tickLine={false} />
      <YAxis {...(horizontal ? names : amounts)} width="auto" />
      <Tooltip contentStyle={tooltip} />
      {legend && <Legend />}
      {series.map(({ name, type, colors: [color] }, i) => {
        const own = { dataKey: `${i}`, name, stroke: color, fill: color };
        const stackId = stacked ? "all" : undefined;
        if (type === "bar") {
          return <Bar key={i} {...own} stackId={stackId} />;
        }
        if (type === "area") {
          return <Area key={i} {...own} stackId={stackId} fillOpacity={0.15} />;
        }
        return <Line key={i} {...own} strokeWidth={2} dot={false} />;
      })}
    </ComposedChart>
  );
}
