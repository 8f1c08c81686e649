import { useLayoutEffect, useRef, useState } from "react";

/** A picture of the thing at one width. */
export type Shot = {
  src: string;
  width: number;
  /** Cut the sides when there is less room, instead of squeezing. */
  centered?: boolean;
  /** The pixels at its left that keep their width. */
  axis?: number;
  /** Its texts, placed by their centres, in percent. */
  labels?: {
    text: string;
    x: number;
    y: number;
    size: number;
    color: string;
    weight?: string;
  }[];
};

export type StillProps = {
  of: "chart" | "map" | "video" | "frame" | "image" | "logo";
  shots: Shot[];
  className?: string;
};

/** A still that holds the place of a chart, a map or a video. */
export function Still({ of, shots, className }: StillProps) {
  const ref = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(shots[0].width);
  useLayoutEffect(() => {
    const svg = ref.current!;
    const observer = new ResizeObserver(() => setWidth(svg.clientWidth));
    observer.observe(svg);
    setWidth(svg.clientWidth);
    return () => observer.disconnect();
  }, []);
  const misfit = (shot: Shot) => Math.abs(Math.log(shot.width / width));
  const shot = shots.reduce((a, b) => (misfit(b) < misfit(a) ? b : a));
  const { axis = 0 } = shot;
  const scale = (width - axis) / (shot.width - axis);
  const stretched = (x: number) => axis + (x - axis) * scale;
  const placed = (x: number) => (x < axis ? x : stretched(x));
  const fit = of === "chart" ? "none" : "xMidYMid meet";
  return (
    <svg
      ref={ref}
      role="img"
      aria-label={of}
      data-still={of}
      className={className}
    >
      <image
        href={shot.src}
        x={stretched(0)}
        width={Math.max(0, shot.width * scale)}
        height="100%"
        preserveAspectRatio={shot.centered ? "xMidYMid slice" : fit}
      />
      {shot.labels?.map((label, index) => (
        <text
          key={index}
          x={placed((label.x * shot.width) / 100)}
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
