import Autoplay from "embla-carousel-autoplay";
import useEmblaCarousel, {
  type UseEmblaCarouselType,
} from "embla-carousel-react";
import { Slot } from "radix-ui";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useEffect,
  useState,
} from "react";
import { asButton } from "~/lib/asButton";

type State = {
  attach?: UseEmblaCarouselType[0];
  api?: UseEmblaCarouselType[1];
  selected: number;
};

const CarouselContext = createContext<State>({ selected: 0 });

type Props = {
  loop?: boolean;
  /** A number is the share of the window that lies before the current slide. */
  align?: "start" | "center" | number;
  startIndex?: number;
  /** Milliseconds between slides. */
  autoplay?: number;
  children: ReactNode;
};

/** Renders nothing itself. The viewport's one child is the row of slides. */
export function Carousel({
  loop = false,
  align = "start",
  startIndex = 0,
  autoplay,
  children,
}: Props) {
  const options = {
    loop,
    startIndex,
    align: typeof align === "number" ? (width: number) => width * align : align,
  };
  const [attach, api] = useEmblaCarousel(options, [
    Autoplay({
      active: autoplay !== undefined,
      delay: autoplay ?? 0,
      breakpoints: { "(prefers-reduced-motion: reduce)": { active: false } },
    }),
  ]);
  const [selected, setSelected] = useState(startIndex);
  useEffect(() => {
    const follow = () => setSelected(api?.selectedScrollSnap() ?? 0);
    api?.on("select", follow);
    return () => void api?.off("select", follow);
  }, [api]);

  return (
    <CarouselContext value={{ attach, api, selected }}>
      {children}
    </CarouselContext>
  );
}

type Slotted<Tag extends "div" | "button"> = ComponentProps<Tag> & {
  asChild?: boolean;
};

export function CarouselViewport({ asChild, ...props }: Slotted<"div">) {
  const { attach } = use(CarouselContext);
  const Element = asChild ? Slot.Root : "div";
  return <Element ref={attach} {...props} />;
}

function Control({ asChild, ...props }: Slotted<"button">) {
  return asChild ? (
    <Slot.Root {...asButton} {...props} />
  ) : (
    <button type="button" {...props} />
  );
}

export function CarouselPrevious(props: Slotted<"button">) {
  const { api } = use(CarouselContext);
  return (
    <Control
      aria-label="Previous slide"
      onClick={() => api?.scrollPrev()}
      {...props}
    />
  );
}

export function CarouselNext(props: Slotted<"button">) {
  const { api } = use(CarouselContext);
  return (
    <Control
      aria-label="Next slide"
      onClick={() => api?.scrollNext()}
      {...props}
    />
  );
}

export function CarouselDot({
  index,
  ...props
}: Slotted<"button"> & { index: number }) {
  const { api, selected } = use(CarouselContext);
  return (
    <Control
      aria-label={`Slide ${index + 1}`}
      data-state={index === selected ? "active" : "inactive"}
      onClick={() => api?.scrollTo(index)}
      {...props}
    />
  );
}
