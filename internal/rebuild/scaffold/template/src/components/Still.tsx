export type StillLabel = {
  text: string;
  /** Its centre, in percent of the still. */
  x: number;
  y: number;
  size: number;
  color: string;
  weight?: string;
};

export type StillProps = {
  of: "chart" | "map" | "video" | "frame" | "image" | "logo";
  src: string;
  /** Cut the sides when there is less room, instead of squeezing. */
  centered?: boolean;
  labels?: StillLabel[];
  className?: string;
};

/** A still picture that holds the place of a chart, a map or a video. */
export function Still({ of, src, centered, labels, className }: StillProps) {
  const fit = of === "chart" ? "none" : "xMidYMid meet";
  return (
    <svg role="img" aria-label={of} data-still={of} className={className}>
      <image
        href={src}
        width="100%"
        height="100%"
        preserveAspectRatio={centered ? "xMidYMid slice" : fit}
      />
      {labels?.map((label, index) => (
        <text
          key={index}
          x={`${label.x}%`}
          y={`${label.y}%`}
          fontSize={label.size}
          fontWeight={label.weight}
          fill={label.color}
          textAnchor="middle"
          dominantBaseline="central"
        >
          {label.text}
        </text>
      ))}
    </svg>
  );
}
