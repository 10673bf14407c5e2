export { type NatsUser, natsUsers, type Permissions, subscriberUser } from "@hearth/bus/permissions";
