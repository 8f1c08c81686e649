import { useLocation } from "react-router";

export { useNavigate, useParams } from "react-router";

export const usePath = () => useLocation().pathname;
